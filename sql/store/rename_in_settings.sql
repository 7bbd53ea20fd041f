-- A file's settings name its rule sets and their digests, and a new name changes the digest.
update _pipeline.files
set
    settings = replace(
        replace(
            settings,
            format('"{}": "{}"', $old_name, $old_digest),
            format('"{}": "{}"', $new_name, $new_digest)
        ),
        $old_digest,
        $new_digest
    )
where contains(settings, $old_digest);
