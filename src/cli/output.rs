//! Writing a file so that it is there in full or not at all.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

/// A place that has been found fit for a file.
pub(crate) struct Destination(PathBuf);

impl Destination {
    /// Tries the place out, so that a long search does not end in a file that cannot be written.
    pub(crate) fn new(path: &Path) -> io::Result<Self> {
        let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        if path.is_dir() || names_a_folder || path.file_name().is_none() {
            return Err(io::Error::other("this is a folder; name a file in it"));
        }
        if path == Path::new("-") {
            return Err(io::Error::other("standard output is for the verdict; name a file"));
        }
        // A link stays, and what it leads to is replaced.
        let destination = Self(path.canonicalize().unwrap_or_else(|_| path.into()));
        if !destination.is_device() {
            destination.draft()?;
        }
        Ok(destination)
    }

    pub(crate) fn write(&self, contents: &[u8]) -> io::Result<()> {
        if self.is_device() {
            return fs::write(&self.0, contents);
        }
        let mut draft = self.draft()?;
        draft.write_all(contents)?;
        draft.as_file().sync_all()?;
        draft.persist(&self.0)?;
        Ok(())
    }

    /// A device or a pipe, which must not be replaced.
    fn is_device(&self) -> bool {
        fs::metadata(&self.0).is_ok_and(|metadata| !metadata.is_file())
    }

    /// A new file in the same folder, with the permissions of any other new file.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.0.parent().filter(|folder| !folder.as_os_str().is_empty());
        tempfile::Builder::new()
            .prefix(".mexcert")
            .make_in(folder.unwrap_or(Path::new(".")), |path| fs::File::create_new(path))
    }
}
