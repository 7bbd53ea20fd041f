set temp_directory = $folder;
