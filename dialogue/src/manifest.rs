//! The list of locales, and where their snapshots are.

use crate::files::{self, Kind};
use crate::locale_name::{self, same_locale};
use crate::script::{Compiled, Origins};
use crate::{Database, Error, Files, LocaleId, Problem, Result, Script, database::Book};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::path::{Path, PathBuf};
use std::{fmt, sync::Arc};

/// The locales of one export, or of one set of sources. Cheap to clone.
#[derive(Clone)]
pub struct Manifest(Arc<Parts>);

struct Parts {
    listing: Listing,
    store: Store,
    /// The manifest's file, or the first source.
    name: String,
    /// What was given to `load`.
    path: Option<PathBuf>,
}

enum Store {
    /// The folder that holds `locales`.
    Disk(PathBuf),
    Memory(Files),
    Compiled(Files, Box<Compiled>),
}

/// `manifest.json`
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listing {
    #[serde(default)]
    version: String,
    locales: Vec<Locale>,
    /// A position in `locales`.
    #[serde(default)]
    primary_locale: i64,
    #[serde(default)]
    exported_at: String,
}

/// A language that the dialogue comes in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Locale {
    /// Its stable key.
    pub id: LocaleId,
    /// Its code, such as `ru` or `en_US`, which is also its snapshot's file name.
    pub name: String,
    /// Its label for a language menu.
    #[serde(default)]
    pub localized_name: String,
    /// The SHA-256 of its snapshot, in hex.
    #[serde(default)]
    pub hash: String,
}

impl Manifest {
    /// Reads a folder of `.talk` sources, or one such file. Failing those, it reads an export's folder or its
    /// `manifest.json`, and no snapshot yet.
    ///
    /// # Errors
    /// Lists each mistake with its file and line.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let mut found = files::list(path)?;
        let kind = |path: &PathBuf| Kind::of(&path.to_string_lossy());
        if found.iter().any(|it| kind(it) == Some(Kind::Script)) {
            found.retain(|it| matches!(kind(it), Some(Kind::Script | Kind::Sheet)));
            return Self::compile(Files::read_all(&found)?, Some(path.to_owned()));
        }
        found.retain(|it| kind(it) == Some(Kind::Manifest));
        let file = found.iter().min_by_key(|it| it.components().count()).ok_or_else(|| no_dialogue(path.display()))?;
        let (name, folder) = (file.display().to_string(), file.parent().unwrap_or(path).to_owned());
        let listing = Listing::parse(&name, &files::read(file)?)?;
        Ok(Self(Arc::new(Parts { listing, store: Store::Disk(folder), name, path: Some(path.to_owned()) })))
    }

    /// Like [`load`](Self::load), for files that are embedded or packed. Only the last part of each name counts.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn from_files<N: Into<String>, B: AsRef<[u8]>>(files: impl IntoIterator<Item = (N, B)>) -> Result<Self> {
        let files = Files::from_iter(files);
        if files.of(Kind::Script).next().is_some() {
            return Self::compile(files, None);
        }
        let (name, bytes) = files
            .of(Kind::Manifest)
            .min_by_key(|(name, _)| name.len())
            .ok_or_else(|| no_dialogue(files.iter().next().map_or("the dialogue", |(name, _)| name)))?;
        let (name, listing) = (name.to_owned(), Listing::parse(name, bytes)?);
        Ok(Self(Arc::new(Parts { listing, store: Store::Memory(files), name, path: None })))
    }

    /// Every locale. There is at least one.
    pub fn locales(&self) -> &[Locale] {
        &self.0.listing.locales
    }

    /// The locale that the others are translated from, and fall back to.
    pub fn primary(&self) -> &Locale {
        let at = usize::try_from(self.0.listing.primary_locale).ok();
        at.and_then(|at| self.locales().get(at)).unwrap_or(&self.locales()[0])
    }

    /// The locale with an id.
    pub fn locale(&self, id: LocaleId) -> Option<&Locale> {
        self.locales().iter().find(|locale| locale.id == id)
    }

    /// The locale with a name. Failing an exact match, case doesn't count, `-` is as good as `_`, and an ending such as
    /// `.UTF-8` is left out. Failing that too, it is the nearest in the same language and script, such as `pl` for `pl-PL`.
    ///
    /// # Errors
    /// When there is none.
    pub fn find_locale(&self, name: &str) -> Result<&Locale> {
        let all = self.locales().iter();
        let found =
            all.clone().find(|it| it.name == name).or_else(|| all.clone().find(|it| same_locale(&it.name, name)));
        let found = found.or_else(|| locale_name::nearest(name, self.locales(), |it| &it.name));
        found.ok_or_else(|| Error::unknown("locale", name, all.map(|locale| &locale.name)))
    }

    /// Loads and validates a locale's snapshot, and the primary one's to fall back to.
    ///
    /// # Errors
    /// When there is no such locale, or a snapshot is missing, damaged or from an older GameScript.
    pub fn database(&self, locale: &str) -> Result<Database> {
        let (locale, primary) = (self.find_locale(locale)?, self.book(self.primary())?);
        Database::new(self.clone(), primary, locale)
    }

    /// The export as files under `folder`, ready to [write](Files::write). The manifest comes last, so that a game
    /// that is watching never sees it before its snapshots.
    ///
    /// # Errors
    /// When a snapshot can't be read.
    pub fn export(&self, folder: impl AsRef<Path>, exported_at: &str) -> Result<Files> {
        let (folder, mut files) = (folder.as_ref(), Vec::new());
        for locale in self.locales() {
            files.push((snapshot_path(folder, locale).display().to_string(), self.snapshot(locale)?.1));
        }
        let listing = Listing { exported_at: exported_at.to_owned(), ..self.0.listing.clone() };
        let json = serde_json::to_string_pretty(&listing).map_err(|error| Error::Invalid(error.to_string()))? + "\n";
        files.push((folder.join("manifest.json").display().to_string(), json.as_bytes().into()));
        Ok(files.into_iter().collect())
    }

    /// What its path holds now, unless that is the same as before.
    pub(crate) fn reloaded(&self) -> Result<Option<Self>> {
        let Some(path) = &self.0.path else { return Ok(None) };
        if let Store::Compiled(sources, _) = &self.0.store {
            let mut found = files::list(path)?;
            found.retain(|it| matches!(Kind::of(&it.to_string_lossy()), Some(Kind::Script | Kind::Sheet)));
            if Files::read_all(&found)? == *sources {
                return Ok(None);
            }
        }
        let new = Self::load(path)?;
        Ok((new.locales() != self.locales() || new.primary() != self.primary()).then_some(new))
    }

    pub(crate) fn book(&self, locale: &Locale) -> Result<Arc<Book>> {
        let (file, bytes) = self.snapshot(locale)?;
        let is_as_listed = matches!(self.0.store, Store::Compiled(..))
            || locale.hash.is_empty()
            || locale.hash.eq_ignore_ascii_case(&hash(&bytes));
        Book::new(file, bytes, locale.clone(), is_as_listed).map(Arc::new)
    }

    pub(crate) fn origins(&self) -> Option<&Origins> {
        if let Store::Compiled(_, compiled) = &self.0.store { Some(&compiled.origins) } else { None }
    }

    fn snapshot(&self, locale: &Locale) -> Result<(String, Arc<[u8]>)> {
        let wanted = format!("{}.gsb", locale.name);
        let found = match &self.0.store {
            Store::Disk(folder) => {
                let path = snapshot_path(folder, locale);
                return Ok((path.display().to_string(), files::read(&path)?.into()));
            }
            Store::Memory(files) => {
                let named = files.of(Kind::Snapshot).filter(|(name, _)| files::file_name(name) == wanted);
                named.min_by_key(|(name, _)| name.len())
            }
            Store::Compiled(_, compiled) => {
                compiled.snapshots.iter().find(|(it, _)| it.id == locale.id).map(|(_, bytes)| (&*self.0.name, bytes))
            }
        };
        let missing = || Problem::new(&self.0.name, format!("it lists `{}`, but there is no {wanted}", locale.name));
        Ok(found.map(|(name, bytes)| (name.to_owned(), bytes.clone())).ok_or_else(missing)?)
    }

    fn compile(files: Files, path: Option<PathBuf>) -> Result<Self> {
        let compiled = Script::new(&files)?.compile();
        let mut locales: Vec<Locale> =
            compiled.snapshots.iter().map(|(locale, bytes)| Locale { hash: hash(bytes), ..locale.clone() }).collect();
        let primary = locales[0].id;
        locales.sort_by_key(|locale| locale.id);
        let primary_locale = locales.partition_point(|locale| locale.id < primary) as i64;
        let listing = Listing { version: "2.0.0".to_owned(), locales, primary_locale, exported_at: String::new() };
        let name = files.of(Kind::Script).map(|(name, _)| name.to_owned()).next().unwrap_or_default();
        Ok(Self(Arc::new(Parts { listing, store: Store::Compiled(files, Box::new(compiled)), name, path })))
    }
}

impl Listing {
    fn parse(file: &str, bytes: &[u8]) -> Result<Self> {
        let listing: Self = serde_json::from_str(&files::decode(file, bytes)?).map_err(|error| {
            let text = error.to_string();
            let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
            Problem::new(file, format!("it is no GameScript manifest: {cause}")).at(error.line(), error.column().max(1))
        })?;
        let (locales, mut complaints) = (&listing.locales, Vec::new());
        complaints.extend(locales.is_empty().then(|| "it lists no locale".to_owned()));
        for (at, locale) in locales.iter().enumerate() {
            complaints.extend(check_locale_name(&locale.name).err());
            let twin = locales[..at].iter().find(|other| other.id == locale.id || other.name == locale.name);
            complaints.extend(twin.map(|it| format!("`{}` and `{}` have one id or one name", it.name, locale.name)));
        }
        Error::unless(complaints.into_iter().map(|it| Problem::new(file, it)).collect(), listing)
    }
}

/// A locale's name becomes a file's, so it must not lead out of its folder on any system.
pub(crate) fn check_locale_name(name: &str) -> Result<(), String> {
    let is_unsafe = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    if name.is_empty() || name.contains("..") || name.contains(is_unsafe) {
        return Err(format!("the locale name `{name}` can't be a file's name: use a code such as `en` or `pt-BR`"));
    }
    Ok(())
}

fn snapshot_path(folder: &Path, locale: &Locale) -> PathBuf {
    folder.join("locales").join(format!("{}.gsb", locale.name))
}

fn hash(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn no_dialogue(place: impl ToString) -> Problem {
    Problem::new(place, "there is no dialogue here").help("it takes .talk files, or an export with its manifest.json")
}

impl fmt::Debug for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Manifest").field("file", &self.0.name).field("locales", &self.locales()).finish()
    }
}
