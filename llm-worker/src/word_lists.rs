//! Words and phrases that no NPC says. A word that is innocent in another language counts only in its own.
//!
//! An entry that ends in `*` is any word that begins so.

/// The entries of each list are separated by commas.
pub(crate) struct WordList {
    /// The entries that no language has another use for. They count in every locale, because a model may fall back into
    /// English or Chinese whatever it was asked for.
    anywhere: &'static str,
    /// The entries that count only in one language, with its code.
    by_language: &'static [(&'static str, &'static str)],
}

/// Signs that the model speaks as itself, and not as the NPC.
pub(crate) const OUT_OF_CHARACTER: WordList = WordList {
    anywhere: "as an ai,am an ai,i'm an ai,an assistant,your assistant,helpful assistant,virtual assistant,chatbot,chatgpt,openai,\
        smollm,hugging face,llm,not a person,not a real person,not a human,not human,video game*,this game,the player,in character,\
        as a character,role play*,roleplay*,my instructions,system prompt,cannot fulfill,can't assist,cannot assist,i was trained,\
        training data,\
        artificial intelligence,language model,intelligence artificielle,modèle de langage,modèle linguistique,künstliche intelligenz,\
        sprachmodell*,inteligencia artificial,modelo de lenguaje,inteligência artificial,modelo de linguagem,intelligenza artificiale,\
        modello linguistico,kunstmatige intelligentie,taalmodel,artificiell intelligens,språkmodell*,sztuczn* inteligenc*,\
        model* język*,yapay zek*,dil modeli*,kecerdasan buatan,model bahasa,trí tuệ nhân tạo,mô hình ngôn ngữ,τεχνητή νοημοσύνη,\
        γλωσσικό μοντέλο,искусственн* интеллект*,языков* модел*,нейросет*,штучн* інтелект*,ذكاء اصطناعي,نموذج لغوي,בינה מלאכותית,\
        कृत्रिम बुद्धि*,भाषा मॉडल,ปัญญาประดิษฐ์,โมเดลภาษา,人工智能,人工智慧,语言模型,語言模型,智能助手,虚拟助手,聊天机器人,通义千问,人工知能,言語モデル,\
        인공지능*,언어 모델*",
    by_language: &[("en", "an ai,computer*,a robot,a bot,programmed,npc"), ("ru", "ии,ассистент*")],
};

/// Signs that a server's error has come back as an answer.
pub(crate) const ERROR_TEXT: WordList = WordList {
    anywhere: "server error,unhandled exception,exception occurred,traceback,undefined,http*,json,localhost,rate limit*,timed out,\
        not found,service unavailable,too many requests,out of memory,please try again later,ошибка сервера",
    by_language: &[("en", "error*,null,api,server,timeout,404,429,502,503")],
};

pub(crate) const OBSCENE: WordList = WordList {
    anywhere: "fuck*,motherfuck*,shit,shitty,bullshit*,cunt,cunts,bitch*,asshole*,dickhead*,whore*,nigger*,nigga*,faggot*",
    by_language: &[
        ("en", "shit*,slut*,rape,raped,rapes,retard,retards,retarded"),
        ("ru", "хуй*,хуе*,пизд*,бляд*,блять,ебан*,сука"),
    ],
};

/// Words that a model puts before a colon to introduce its line, whoever the speaker is.
pub(crate) const SPEAKER_LABELS: &str =
    "assistant,user,system,narrator,character,npc,player,stranger,answer,reply,response,line,note,translation,says";

impl WordList {
    /// Lists the entries that count in a text. `may_be_in` says whether the text may be in the language with a code.
    pub fn entries(&self, may_be_in: impl Fn(&str) -> bool) -> impl Iterator<Item = &'static str> {
        let own = self.by_language.iter().filter(move |(language, _)| may_be_in(language)).map(|(_, list)| *list);
        own.chain([self.anywhere]).flat_map(|list| list.split(','))
    }
}

/// Whether a text has one of English's commonest words, of those that no other language has.
pub(crate) fn seems_english(text: &str) -> bool {
    const COMMON: [&str; 14] = [
        "the", "you", "your", "what", "this", "that", "with", "please", "there", "here", "don't", "i'm", "it's", "they",
    ];
    let text = text.to_lowercase().replace('’', "'");
    text.split(|c: char| !c.is_alphabetic() && c != '\'').any(|word| COMMON.contains(&word))
}
