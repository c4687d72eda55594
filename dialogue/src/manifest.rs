//! The list of locales that some dialogue comes in, and where each one's snapshot is.

use crate::error::{Error, Problem, Result, fail_on};
use crate::files::{self, FileKind, Files};
use crate::ids::LocaleId;
use crate::locale::{self, Locale, check_locale_name};
use crate::script::{CompiledLocale, Origins, Script};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::path::{Path, PathBuf};
use std::{fmt, sync::Arc};

/// The version that a manifest of compiled sources gives for its format.
const FORMAT_VERSION: &str = "2.0.0";

/// The locales of one export, or of one set of sources. It is cheap to clone.
#[derive(Clone)]
pub struct Manifest(Arc<ManifestInner>);

struct ManifestInner {
    listing: Listing,
    storage: Storage,
    /// The file that problems name: the `manifest.json`, or the first source.
    file: String,
    /// The path that was given to `load`, which a reload reads again.
    path: Option<PathBuf>,
}

/// Where the snapshots are.
enum Storage {
    /// They are files in the `locales` folder under this one, and are read when they are needed.
    Disk(PathBuf),
    /// They are among the files that the game gave.
    Memory(Files),
    /// They were compiled from `sources`, which are kept to tell whether anything has changed.
    Compiled { sources: Files, snapshots: Vec<CompiledLocale>, origins: Box<Origins> },
}

/// The contents of a `manifest.json`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listing {
    #[serde(default)]
    version: String,
    locales: Vec<Locale>,
    /// An index into `locales`.
    #[serde(default)]
    primary_locale: i64,
    #[serde(default)]
    exported_at: String,
}

/// The bytes of one locale's snapshot, which have yet to be validated.
pub(crate) struct SnapshotFile {
    /// The file that problems name.
    pub name: String,
    pub bytes: Arc<[u8]>,
}

impl Manifest {
    /// Reads a folder of `.talk` sources, or one such file. Failing those, it reads an export's folder or its
    /// `manifest.json`, and no snapshot yet.
    ///
    /// # Errors
    /// Lists each mistake with its file and line.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let found = files::list(path)?;
        if found.iter().any(|file| FileKind::of_path(file) == Some(FileKind::Source)) {
            return Self::compile(read_sources_and_sheets(found)?, Some(path.to_owned()));
        }
        let manifests = found.iter().filter(|file| FileKind::of_path(file) == Some(FileKind::Manifest));
        let shallowest = manifests.min_by_key(|file| file.components().count());
        let manifest_path = shallowest.ok_or_else(|| no_dialogue(path.display()))?;
        let file = manifest_path.display().to_string();
        let listing = Listing::parse(&file, &files::read(manifest_path)?)?;
        let storage = Storage::Disk(manifest_path.parent().unwrap_or(path).to_owned());
        Ok(Self(Arc::new(ManifestInner { listing, storage, file, path: Some(path.to_owned()) })))
    }

    /// Like [`load`](Self::load), for files that are embedded or packed. Only the last part of each name counts.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn from_files<N: Into<String>, B: AsRef<[u8]>>(files: impl IntoIterator<Item = (N, B)>) -> Result<Self> {
        let files = Files::from_iter(files);
        if files.of_kind(FileKind::Source).next().is_some() {
            return Self::compile(files, None);
        }
        let Some((file, bytes)) = files.of_kind(FileKind::Manifest).min_by_key(|(name, _)| name.len()) else {
            return Err(no_dialogue(files.iter().next().map_or("the dialogue", |(name, _)| name)).into());
        };
        let listing = Listing::parse(file, bytes)?;
        let file = file.to_owned();
        Ok(Self(Arc::new(ManifestInner { listing, storage: Storage::Memory(files), file, path: None })))
    }

    /// Lists every locale. There is at least one.
    pub fn locales(&self) -> &[Locale] {
        &self.0.listing.locales
    }

    /// The locale that the others are translated from, and fall back to.
    pub fn primary(&self) -> &Locale {
        let index = usize::try_from(self.0.listing.primary_locale).ok();
        index.and_then(|index| self.locales().get(index)).unwrap_or(&self.locales()[0])
    }

    /// Finds the locale with an id.
    pub fn locale(&self, id: LocaleId) -> Option<&Locale> {
        self.locales().iter().find(|locale| locale.id == id)
    }

    /// Finds the locale with a name.
    ///
    /// Failing an exact match, case doesn't count, `-` is as good as `_`, and an ending such as `.UTF-8` is left out.
    /// Failing that too, the result is the nearest locale in the same language and script, such as `pl` for `pl-PL`.
    ///
    /// # Errors
    /// When there is no such locale.
    pub fn find_locale(&self, name: &str) -> Result<&Locale> {
        let locales = self.locales();
        locale::find(name, locales)
            .ok_or_else(|| Error::unknown("locale", name, locales.iter().map(|locale| &locale.name)))
    }

    /// Returns the export as files under `folder`, ready to [write](Files::write). The manifest comes last, so that a
    /// game that is watching never sees it before its snapshots.
    ///
    /// # Errors
    /// When a snapshot can't be read.
    pub fn export(&self, folder: impl AsRef<Path>, exported_at: &str) -> Result<Files> {
        let folder = folder.as_ref();
        let mut files = Vec::new();
        for locale in self.locales() {
            files.push((snapshot_path(folder, locale).display().to_string(), self.snapshot(locale)?.bytes));
        }
        let listing = Listing { exported_at: exported_at.to_owned(), ..self.0.listing.clone() };
        let text = serde_json::to_string_pretty(&listing).map_err(|error| Error::Invalid(error.to_string()))? + "\n";
        files.push((folder.join("manifest.json").display().to_string(), text.as_bytes().into()));
        Ok(files.into_iter().collect())
    }

    /// Loads the manifest's path again. Returns `None` if nothing has changed, or if it wasn't loaded from a path.
    pub(crate) fn reloaded(&self) -> Result<Option<Self>> {
        let Some(path) = &self.0.path else { return Ok(None) };
        if let Storage::Compiled { sources, .. } = &self.0.storage
            && read_sources_and_sheets(files::list(path)?)? == *sources
        {
            return Ok(None);
        }
        let new = Self::load(path)?;
        // A locale holds its snapshot's hash, so this notices a change to any snapshot.
        let has_changed = new.locales() != self.locales() || new.primary() != self.primary();
        Ok(has_changed.then_some(new))
    }

    /// Returns where everything was written, if the dialogue was compiled from sources.
    pub(crate) fn origins(&self) -> Option<&Origins> {
        match &self.0.storage {
            Storage::Compiled { origins, .. } => Some(origins),
            Storage::Disk(_) | Storage::Memory(_) => None,
        }
    }

    pub(crate) fn snapshot(&self, locale: &Locale) -> Result<SnapshotFile> {
        let wanted = snapshot_name(locale);
        let found = match &self.0.storage {
            Storage::Disk(folder) => {
                let path = snapshot_path(folder, locale);
                return Ok(SnapshotFile { name: path.display().to_string(), bytes: files::read(&path)?.into() });
            }
            Storage::Memory(files) => {
                let named = files.of_kind(FileKind::Snapshot).filter(|(name, _)| files::file_name(name) == wanted);
                named.min_by_key(|(name, _)| name.len())
            }
            Storage::Compiled { snapshots, .. } => {
                let compiled = snapshots.iter().find(|compiled| compiled.locale.id == locale.id);
                compiled.map(|compiled| (self.0.file.as_str(), &compiled.bytes))
            }
        };
        let Some((name, bytes)) = found else {
            let message = format!("it lists `{}`, but there is no {wanted}", locale.name);
            return Err(Problem::in_file(&self.0.file, message).into());
        };
        Ok(SnapshotFile { name: name.to_owned(), bytes: bytes.clone() })
    }

    /// Whether `bytes` have the hash that is listed for `locale`. Any bytes do if none is listed.
    pub(crate) fn matches_hash(&self, locale: &Locale, bytes: &[u8]) -> bool {
        let was_hashed_here = matches!(self.0.storage, Storage::Compiled { .. });
        was_hashed_here || locale.hash.is_empty() || locale.hash.eq_ignore_ascii_case(&sha256_hex(bytes))
    }

    fn compile(sources: Files, path: Option<PathBuf>) -> Result<Self> {
        let script = Script::new(&sources)?;
        let snapshots = script.compile();
        let mut locales = Vec::new();
        for compiled in &snapshots {
            locales.push(Locale { hash: sha256_hex(&compiled.bytes), ..compiled.locale.clone() });
        }
        let primary_id = locales[0].id;
        locales.sort_by_key(|locale| locale.id);
        let primary_locale = locales.partition_point(|locale| locale.id < primary_id) as i64;

        let listing =
            Listing { version: FORMAT_VERSION.to_owned(), locales, primary_locale, exported_at: String::new() };
        let file = sources.of_kind(FileKind::Source).next().map_or_else(String::new, |(name, _)| name.to_owned());
        let storage = Storage::Compiled { sources, snapshots, origins: Box::new(script.origins()) };
        Ok(Self(Arc::new(ManifestInner { listing, storage, file, path })))
    }
}

impl Listing {
    fn parse(file: &str, bytes: &[u8]) -> Result<Self> {
        let listing: Self = serde_json::from_str(&files::decode(file, bytes)?).map_err(|error| {
            // The problem gives the place in its own way, so that is cut from the parser's message.
            let text = error.to_string();
            let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
            let message = format!("it is no GameScript manifest: {cause}");
            Problem::in_file(file, message).at(error.line(), error.column().max(1))
        })?;
        fail_on(check_locales(&listing.locales).into_iter().map(|message| Problem::in_file(file, message)).collect())?;
        Ok(listing)
    }
}

/// Returns a message for each thing that is wrong with a manifest's list of locales.
fn check_locales(locales: &[Locale]) -> Vec<String> {
    let mut messages = Vec::new();
    if locales.is_empty() {
        messages.push("it lists no locale".to_owned());
    }
    for (index, locale) in locales.iter().enumerate() {
        if let Err(message) = check_locale_name(&locale.name) {
            messages.push(message);
        }
        if let Some(other) = locales[..index].iter().find(|other| other.id == locale.id || other.name == locale.name) {
            messages.push(format!("`{}` and `{}` have one id or one name", other.name, locale.name));
        }
    }
    messages
}

fn read_sources_and_sheets(mut paths: Vec<PathBuf>) -> Result<Files> {
    paths.retain(|path| matches!(FileKind::of_path(path), Some(FileKind::Source | FileKind::Sheet)));
    Files::read_all(&paths)
}

fn snapshot_name(locale: &Locale) -> String {
    format!("{}.gsb", locale.name)
}

fn snapshot_path(folder: &Path, locale: &Locale) -> PathBuf {
    folder.join("locales").join(snapshot_name(locale))
}

fn sha256_hex(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn no_dialogue(place: impl ToString) -> Problem {
    let help = "it takes .talk files, or an export with its manifest.json";
    Problem::in_file(place, "there is no dialogue here".to_owned()).with_help(Some(help.to_owned()))
}

impl fmt::Debug for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Manifest").field("file", &self.0.file).field("locales", &self.locales()).finish()
    }
}
