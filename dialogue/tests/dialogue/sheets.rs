//! Translations, out to a spreadsheet and back.

use crate::stagehand::*;
use greenroom_dialogue::*;

const SCRIPT: &str = "locale en\nlocale ru\nvalue n: count\nactor a #id:1\n=== c\n\
    a: - Well, \"friend\"; sit. #id:2\na: {n} mugs #id:3\n| one: a mug\n| note: of ale";
const RUSSIAN: &str = "id,form,ru\nline-1,,Хозяйка\nline-2,,\"Ну что, \"\"друг\"\";\nсадись за стол.\"\n\
    line-3,one,{n} кружка\nline-3,few,{n} кружки\nline-3,many,{n} кружек\nline-3,other,{n} кружки\n";

fn files(script: &str, sheet: impl AsRef<[u8]>) -> Files {
    [("a.talk", script.as_bytes()), ("ru.csv", sheet.as_ref())].into_iter().collect()
}

fn open(script: &str, sheet: impl AsRef<[u8]>) -> Result<Database> {
    Manifest::from_files(files(script, sheet).iter())?.database("ru")
}

fn in_russian(sheet: impl AsRef<[u8]>) -> String {
    let (database, mut log) = (open(SCRIPT, sheet).unwrap_or_else(|error| panic!("{error}")), Log::default());
    let program = bindings().bind(&database);
    log.params.plural("n", Plural::Cardinal(5, 0));
    log.play(&program, &mut program.start(first(&database), 0).unwrap(), &[]).unwrap()
}

fn export(files: &Files) -> String {
    let sheet = Script::new(files).unwrap().sheet("ru", "").unwrap();
    String::from_utf8(sheet.iter().next().unwrap().1.to_owned()).unwrap()
}

#[test]
fn a_new_sheet_has_the_locales_own_forms_and_no_cell_that_a_spreadsheet_would_run() {
    let expected = "\u{feff}id,form,context,was,en,ru\r\n\
        line-1,,the name of a,,a,\r\n\
        line-2,,c: a,,\"'- Well, \"\"friend\"\"; sit.\",\r\n\
        line-3,one,c: a. of ale,,a mug,\r\n\
        line-3,few,c: a. of ale,,{n} mugs,\r\n\
        line-3,many,c: a. of ale,,{n} mugs,\r\n\
        line-3,other,c: a. of ale,,{n} mugs,\r\n";
    assert_eq!(export(&[("a.talk", SCRIPT)].into_iter().collect()), expected);
    assert_eq!(in_russian(expected), "- Well, \"friend\"; sit. 5 mugs");
    for cell in ["'=1+1", "=1+1"] {
        assert_eq!(in_russian(export(&files(SCRIPT, format!("id,ru\nline-2,{cell}")))), "=1+1 5 mugs");
    }
}

#[test]
fn a_sheet_is_read_as_spreadsheets_save_it() {
    let separated = |by: &str| RUSSIAN.replace("что, ", "что~").replace(',', by).replace("что~", "что, ");
    let utf16 = format!("\u{feff}{}", separated("\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (how, bytes) in [
        ("plain", RUSSIAN.into()),
        ("Excel's UTF-8", format!("\u{feff}{}", RUSSIAN.replace('\n', "\r\n")).into_bytes()),
        ("Excel in Russia", encoding_rs::WINDOWS_1251.encode(&separated(";")).0.into_owned()),
        ("Unicode text", utf16),
        ("old Mac", RUSSIAN.replace('\n', "\r").into_bytes()),
        ("a separator line", format!("sep=;\n{}", separated(";")).into_bytes()),
        (
            "titles and blanks",
            format!("Dialogue, v2\n\n,,\n{RUSSIAN},,,,\n\n").replace("id,form,ru", " ID , Form ,RU,,").into_bytes(),
        ),
        ("twice over", RUSSIAN.repeat(2).into_bytes()),
    ] {
        assert_eq!(in_russian(&bytes), "Ну что, \"друг\";\nсадись за стол. 5 кружек", "{how}");
        assert_eq!(open(SCRIPT, bytes).unwrap().check().unwrap(), [], "{how}");
    }
}

#[test]
fn a_spoiled_sheet_is_an_error_at_its_row() {
    for (rows, expected) in [
        ("\n\nline-3,,{count} кружек", "4: unknown placeholder `{count}`"),
        ("line-3,lots,кружки", "2: `lots` is no form"),
        ("line-2,,Да, конечно", "2: `конечно` is in a column with no heading"),
        (
            "line-2,,\"Да\nline-3,,Нет",
            "2: a double quote is never closed, so the next row is read as a part of this one",
        ),
        ("line-2,,Да\nline-2,other,Нет", "3: `line-2` is translated twice: also as \"Да\""),
        ("line-2,,?? ??? ????", "2: the letters of \"?? ??? ????\" were lost in saving"),
        ("line-2,,Dzi?kuj?", "2: the letters of \"Dzi?kuj?\" were lost in saving"),
        ("line-2,,#NAME?", "2: `#NAME?` is what a spreadsheet makes of words that begin with =, + or -"),
    ] {
        let Err(Error::Files(problems)) = open(SCRIPT, format!("id,form,ru\n{rows}")) else { panic!("{rows}") };
        assert_eq!(brief(&problems), [expected]);
    }
    assert!(open(SCRIPT, "id,de\n").unwrap_err().to_string().contains("there is `ru`"));
}

#[test]
fn check_finds_missing_texts_missing_forms_and_rows_that_are_not_used() {
    let database = open(SCRIPT, "id,form,ru\nline-1,,Я\nline-3,one,кружка\nline-3,,кружки\nline-9,,Эй").unwrap();
    let expected = [
        "6: missing translation: `ru` has no \"- Well, \"friend\"; sit.\"",
        "7: missing translation: `ru` lacks the form `few`, `many` of \"{n} mugs\"",
        "5: no line has the id `line-9`, so \"Эй\" isn't used",
    ];
    assert_eq!(brief(&database.check().unwrap()), expected);
}

#[test]
fn a_guessed_encoding_and_a_file_that_is_no_sheet_are_warned_of() {
    let short = encoding_rs::WINDOWS_1251.encode("id,ru\nline-2,Спасибо.").0;
    assert_eq!(in_russian(&short), "Спасибо. 5 mugs");
    // These bytes would be "Jövõre" in the Western code page, so it takes the locale to tell.
    let hungarian = files(&SCRIPT.replace("ru", "hu"), encoding_rs::WINDOWS_1250.encode("id,hu\nline-1,Jövőre").0);
    let database = Manifest::from_files(hungarian.iter()).unwrap().database("hu").unwrap();
    assert_eq!(database.find_actor("a").unwrap().display_name(), "Jövőre");
    assert_eq!(brief(&open(SCRIPT, short).unwrap().warnings()), ["0: it isn't Unicode, and is read as windows-1251"]);
    assert!(open(SCRIPT, "name,hp\nrat,3").unwrap().warnings()[0].message.ends_with("passed over"));
}

#[test]
fn a_line_that_lost_a_placeholder_falls_back_until_it_is_translated_again() {
    assert_eq!(in_russian("id,en,ru\nline-2,It is {n}.,Это {n}."), "- Well, \"friend\"; sit. 5 mugs");
}

#[test]
fn each_locale_in_a_sheet_has_its_own_mark_even_indonesian() {
    let script = SCRIPT.replace("locale ru", "locale ru\nlocale id");
    let new = export(&files(&script, "Chapter 1\nid,en,ru,id\nline-1,b,Б,Be"));
    assert!(
        new.starts_with(
            "\u{feff}Chapter 1\r\nid,en,ru,id,form,context,was ru,was id\r\nline-1,a,Б,Be,,the name of a,b,b\r\n"
        ),
        "{new}"
    );
    let database = open(&script, new.replace(",b,b", ",,b")).unwrap().with_locale("id").unwrap();
    assert_eq!(database.find_actor("a").unwrap().display_name(), "Be");
    assert!(brief(&database.check().unwrap()).contains(&"3: outdated translation: it was made from \"b\"".to_owned()));
}

#[test]
fn an_update_loses_nothing_and_marks_what_was_reworded_until_the_mark_is_cleared() {
    let old = "ru;id;en;done by\nСадись.;line-2;Sit.;Ира\nЭй;line-9;Hey;\n";
    let new = export(&files(SCRIPT, old));
    assert!(
        new.starts_with("\u{feff}ru;id;en;done by;form;context;was\r\n") && new.ends_with("Эй;line-9;Hey;\r\n"),
        "{new}"
    );
    assert!(new.contains("Садись.;line-2;\"'- Well, \"\"friend\"\"; sit.\";Ира;;c: a;Sit.\r\n"), "{new}");
    assert_eq!(export(&files(SCRIPT, &new)), new);
    let is_outdated = |sheet: &str| {
        open(SCRIPT, sheet).unwrap().check().unwrap().iter().any(|it| it.message.contains("made from \"Sit.\""))
    };
    assert_eq!([old, &new, &new.replace(";Sit.\r", ";\r")].map(is_outdated), [true, true, false]);
    assert_eq!(in_russian(&new), "Садись. 5 mugs");
}

#[test]
fn a_sheet_in_a_code_page_is_read_in_that_of_its_locales_language_and_script() {
    for (locale, encoding, words) in [
        ("zh-TW", encoding_rs::BIG5, "歡迎光臨，客人。"),
        ("zh-Hant", encoding_rs::BIG5, "再見，路上小心。"),
        ("zh", encoding_rs::GBK, "欢迎光临，客人。"),
        ("ja", encoding_rs::SHIFT_JIS, "いらっしゃいませ。"),
        ("uk", encoding_rs::WINDOWS_1251, "Ласкаво просимо."),
        ("cs_CZ.CP1250", encoding_rs::WINDOWS_1250, "Vítejte, příteli."),
        ("sr-Latn", encoding_rs::WINDOWS_1250, "Doći ću, čoveče."),
        ("sr-Latn-RS", encoding_rs::WINDOWS_1250, "Možeš li da sačekaš? Đorđe kaže da će kiša."),
        ("sr_RS@latin", encoding_rs::WINDOWS_1250, "Doći ću, čoveče."),
        ("sr", encoding_rs::WINDOWS_1251, "Добро вече, путниче."),
        ("bs-Cyrl", encoding_rs::WINDOWS_1251, "Добро вече, путниче."),
        ("uz-Cyrl", encoding_rs::WINDOWS_1251, "Хуш келибсиз, дўстим."),
        ("az-Cyrl", encoding_rs::WINDOWS_1251, "Салам, достум."),
        ("az", encoding_rs::WINDOWS_1254, "Sağ ol, qardaşım."),
        ("ro-MD", encoding_rs::WINDOWS_1250, "Bună, ţară."),
        ("sq", encoding_rs::WINDOWS_1250, "Mirë se erdhët."),
        ("et", encoding_rs::WINDOWS_1257, "Šokolaad on garaažis, sõber."),
        ("pl-GB", encoding_rs::WINDOWS_1250, "Świeża wieść, proszę."),
        ("ru", encoding_rs::WINDOWS_1251, "Купи iPhone, друг."),
        ("ru", encoding_rs::WINDOWS_1251, "OK…"),
        ("ru", encoding_rs::WINDOWS_1251, "Я."),
    ] {
        let script = format!("locale en\nlocale {locale}\nactor a\n=== c\na: Welcome. #id:1");
        let sheet = encoding.encode(&format!("id,{locale}\r\nline-1,\"{words}\"\r\n")).0.into_owned();
        let manifest = Manifest::from_files([("a.talk", script.into_bytes()), ("a.csv", sheet)]).unwrap();
        assert_eq!(play(&manifest.database(locale).unwrap(), &[]), words, "{locale}");
    }
}

#[test]
fn doubled_question_marks_are_lost_letters_only_in_place_of_words() {
    for words in ["А??", "A??", "Hé ??", "Что??? А???"] {
        assert!(open(SCRIPT, format!("id,ru\nline-2,{words}\n")).is_ok(), "{words}");
    }
    for words in ["???", "?? ???!", "Ok ?????"] {
        assert!(open(SCRIPT, format!("id,ru\nline-2,{words}\n")).unwrap_err().to_string().contains("lost"), "{words}");
    }
}

#[test]
fn a_locale_is_found_by_a_systems_name_for_it_or_by_its_language() {
    let script = "locale en\nlocale pl\nlocale pt-BR\nlocale pt-PT\nlocale zh-TW\nlocale de-AT\nactor a\n=== c\na: Hi.";
    let manifest = Manifest::from_files([("a.talk", script)]).unwrap();
    let find = |name| manifest.find_locale(name).ok().map(|locale| locale.name.as_str());
    for (name, expected) in [
        ("pl-PL", "pl"),
        ("pt_PT.UTF-8", "pt-PT"),
        ("pt", "pt-BR"),
        ("zh-HK", "zh-TW"),
        ("de_DE@euro", "de-AT"),
        ("en_GB", "en"),
    ] {
        assert_eq!(find(name), Some(expected), "{name}");
    }
    assert_eq!([find("zh-CN"), find("cs"), find("")], [None; 3]);
    // In Brazil 0 is singular, and in Portugal it isn't.
    let zero = ["pt_PT.UTF-8", "pt_BR.UTF-8"].map(|name| Language::new(name).category(Plural::Cardinal(0, 0)));
    assert_eq!(zero, [PluralCategory::Other, PluralCategory::One]);
}

#[test]
fn a_code_page_that_gives_letters_of_another_script_is_refused() {
    for (locale, encoding, words) in [
        ("ru", encoding_rs::WINDOWS_1251, "Да."),
        // With no script named, Serbian is Cyrillic.
        ("sr", encoding_rs::WINDOWS_1250, "Dobro veče. Možeš li da sačekaš? Đorđe kaže da će kiša."),
    ] {
        let sheet = encoding.encode(&format!("id;{locale}\r\nline-2;{words}\r\n")).0.into_owned();
        let error = Script::new(&files(&SCRIPT.replace("ru", locale), sheet)).unwrap_err().to_string();
        assert!(error.contains("can't be told") && error.contains("CSV UTF-8"), "{words}: {error}");
    }
}

#[test]
fn the_hint_comes_from_a_column_that_has_letters_beyond_ascii() {
    let script = SCRIPT.replace("locale ru", "locale de\nlocale hr");
    let sheet = encoding_rs::WINDOWS_1250.encode("id,de,hr\nline-1,Wirt,Doći ću").0;
    let database = Manifest::from_files(files(&script, sheet).iter()).unwrap().database("hr").unwrap();
    assert_eq!(database.find_actor("a").unwrap().display_name(), "Doći ću");
}

#[test]
fn a_sheet_is_made_for_the_declared_locale_that_a_name_means() {
    let script = Script::new(&[("a.talk", SCRIPT)].into_iter().collect()).unwrap();
    assert_eq!(script.sheet("ru-RU", "").unwrap(), script.sheet("ru", "").unwrap());
    assert!(script.sheet("en-GB", "").is_err() && script.sheet("uk", "").is_err());
}
