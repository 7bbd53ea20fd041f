set autoinstall_known_extensions = false;
