//! The async listener.

use crate::stagehand::*;
use greenroom_dialogue::*;
use std::pin::{Pin, pin};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

const SCRIPT: &str = "a: 1 #id:1\n| do slow\ndo act #id:2\n* 3 #id:3\n* 4";
const WHOLE: &str = "enter, +1, slow, say 1, -1, +2, act, menu 3|4, -2, +3, say 3, -3, exit, cleanup";

/// Writes down each callback, which waits while it is held, and fails or panics if it is the one to.
#[derive(Clone, Default)]
struct Screen {
    log: Arc<Mutex<Vec<String>>>,
    held: Arc<Mutex<Vec<String>>>,
    fails_at: Option<(String, bool)>,
    cancel: Arc<Mutex<Option<Cancel>>>,
}

impl Screen {
    fn holding(callbacks: &[&str]) -> Self {
        Self { held: Arc::new(Mutex::new(callbacks.iter().map(|&it| it.to_owned()).collect())), ..Self::default() }
    }

    fn release(&self, callback: &str) {
        self.held.lock().unwrap().retain(|it| it != callback);
    }

    fn log(&self) -> String {
        self.log.lock().unwrap().join(", ")
    }

    async fn call(self, callback: String) -> Result<(), Failure> {
        self.log.lock().unwrap().push(callback.clone());
        std::future::poll_fn(|_| {
            if self.held.lock().unwrap().contains(&callback) { Poll::Pending } else { Poll::Ready(()) }
        })
        .await;
        match self.fails_at {
            Some((at, true)) if at == callback => panic!("on purpose"),
            Some((at, false)) if at == callback => Err("on purpose".into()),
            _ => Ok(()),
        }
    }
}

impl Game for Screen {}

impl Listener for Screen {
    async fn on_conversation_enter(&mut self, _: ConversationRef<'_>, cancel: &Cancel) -> Result<(), Failure> {
        *self.cancel.lock().unwrap() = Some(cancel.clone());
        self.clone().call("enter".into()).await
    }
    async fn on_node_enter(&mut self, node: NodeRef<'_>, _: &Cancel) -> Result<(), Failure> {
        self.clone().call(format!("+{}", node.id())).await
    }
    async fn on_speech(&mut self, _: NodeRef<'_>, text: &str, _: &Cancel) -> Result<(), Failure> {
        self.clone().call(format!("say {text}")).await
    }
    async fn on_decision(&mut self, choices: Choices<'_>, _: &Cancel) -> Result<usize, Failure> {
        let labels: Vec<_> = choices.iter().map(|it| it.label).collect();
        self.clone().call(format!("menu {}", labels.join("|"))).await.map(|()| 0)
    }
    async fn on_node_exit(&mut self, node: NodeRef<'_>, _: &Cancel) -> Result<(), Failure> {
        self.clone().call(format!("-{}", node.id())).await
    }
    async fn on_conversation_exit(&mut self, _: ConversationRef<'_>, _: &Cancel) -> Result<(), Failure> {
        self.clone().call("exit".into()).await
    }
    async fn on_conversation_cancelled(&mut self, _: ConversationRef<'_>) {
        let _ = self.clone().call("cancelled".into()).await;
    }
    async fn on_error(&mut self, _: ConversationRef<'_>, _: &Error) {
        let _ = self.clone().call("error".into()).await;
    }
    async fn on_cleanup(&mut self, _: ConversationRef<'_>) {
        let _ = self.clone().call("cleanup".into()).await;
    }
}

fn runner() -> (Runner<Screen>, ConversationId) {
    let (database, mut bindings) = (compile(SCRIPT), Bindings::<Screen>::new());
    bindings.async_action("slow", |screen, _, _| screen.clone().call("slow".into()));
    bindings.action("act", |screen, _| screen.log.lock().unwrap().push("act".into()));
    (Runner::new(bindings.bind(&database), 0), first(&database))
}

fn poll(run: Pin<&mut impl Future<Output = Ending>>) -> Option<Ending> {
    if let Poll::Ready(ending) = run.poll(&mut Context::from_waker(Waker::noop())) { Some(ending) } else { None }
}

/// Each callback that can wait, before the cleanup.
fn phases() -> impl Iterator<Item = &'static str> {
    WHOLE.split(", ").filter(|it| !["act", "cleanup"].contains(it))
}

#[test]
fn callbacks_come_in_order_with_none_for_the_root_and_the_exit_after_the_pick() {
    let ((runner, id), screen) = (runner(), Screen::default());
    let (handle, run) = runner.start(id, screen.clone()).unwrap();
    assert!(runner.is_active(handle));
    assert!(matches!(poll(pin!(run)), Some(Ending::Finished)));
    assert_eq!((screen.log(), runner.is_active(handle)), (WHOLE.to_owned(), false));
    assert!(!screen.cancel.lock().unwrap().take().unwrap().is_cancelled());
}

#[test]
fn action_and_speech_run_together_and_both_must_end() {
    for order in [["slow", "say 1"], ["say 1", "slow"]] {
        let ((runner, id), screen) = (runner(), Screen::holding(&order));
        let mut run = pin!(runner.start(id, screen.clone()).unwrap().1);
        for callback in order {
            assert!(poll(run.as_mut()).is_none());
            assert_eq!(screen.log(), "enter, +1, slow, say 1");
            screen.release(callback);
        }
        assert!(poll(run).is_some() && screen.log() == WHOLE);
    }
}

#[test]
fn a_stop_in_any_phase_gives_one_cancelled_and_one_cleanup_and_so_does_dropping_the_future() {
    for (phase, is_dropped) in phases().flat_map(|phase| [(phase, false), (phase, true)]) {
        let ((runner, id), screen) = (runner(), Screen::holding(&[phase]));
        let (handle, run) = runner.start(id, screen.clone()).unwrap();
        let mut run = Box::pin(run);
        assert!(poll(run.as_mut()).is_none());
        let before = screen.log();
        if !is_dropped {
            (0..2).for_each(|_| runner.stop(handle));
            assert!(matches!(poll(run.as_mut()), Some(Ending::Cancelled)));
        }
        drop(run);
        assert_eq!((screen.log(), runner.is_active(handle)), (before + ", cancelled, cleanup", false));
        assert!(screen.cancel.lock().unwrap().take().unwrap().is_cancelled());
    }
}

#[test]
fn a_stop_before_the_first_poll_still_cleans_up_and_the_cleanup_may_take_its_time() {
    let ((runner, id), screen) = (runner(), Screen::holding(&["cleanup"]));
    let (handle, run) = runner.start(id, screen.clone()).unwrap();
    let mut run = pin!(run);
    for _ in 0..2 {
        runner.stop_all();
        assert!(poll(run.as_mut()).is_none() && runner.is_active(handle));
    }
    screen.release("cleanup");
    assert!(matches!(poll(run), Some(Ending::Cancelled)));
    assert_eq!(screen.log(), "cancelled, cleanup");
}

#[test]
fn an_error_or_a_panic_anywhere_gives_one_error_and_one_cleanup() {
    for (phase, panics) in phases().flat_map(|phase| [(phase, false), (phase, true)]) {
        let ((runner, id), screen) =
            (runner(), Screen { fails_at: Some((phase.to_owned(), panics)), ..Screen::default() });
        let Some(Ending::Failed(error)) = poll(pin!(runner.start(id, screen.clone()).unwrap().1)) else {
            panic!("{phase}")
        };
        assert!(
            error.to_string().ends_with("on purpose") && screen.log().ends_with(&format!("{phase}, error, cleanup")),
            "{}",
            screen.log()
        );
    }
    let ((runner, id), screen) = (runner(), Screen { fails_at: Some(("cancelled".into(), true)), ..Screen::default() });
    drop(runner.start(id, screen.clone()).unwrap());
    assert_eq!(screen.log(), "cancelled, cleanup");
}

#[test]
fn a_stale_handle_cannot_stop_the_conversation_that_took_its_slot() {
    let ((runner, id), screen) = (runner(), Screen::holding(&["say 1"]));
    let (stale, _) = runner.start(id, Screen::default()).unwrap();
    let (fresh, run) = runner.start(id, screen.clone()).unwrap();
    let mut run = pin!(run);
    runner.stop(stale);
    assert!(
        poll(run.as_mut()).is_none()
            && runner.is_active(fresh)
            && !runner.is_active(stale)
            && runner.save(stale).is_none()
    );
    screen.release("say 1");
    assert!(poll(run).is_some() && screen.log() == WHOLE);
}

#[test]
fn a_save_resumes_with_no_action_repeated() {
    for (phase, expected) in
        [("say 1", "enter, +1, say 1, -1, +2, act, menu"), ("menu 3|4", "enter, +2, menu 3|4, -2, +3")]
    {
        let ((runner, id), screen) = (runner(), Screen::default());
        let (handle, run) = runner.start(id, Screen::holding(&[phase])).unwrap();
        let mut run = pin!(run);
        poll(run.as_mut());
        poll(pin!(runner.resume(&runner.save(handle).unwrap(), screen.clone()).unwrap().1));
        assert!(screen.log().starts_with(expected), "{}", screen.log());
    }
}

#[test]
fn new_words_replace_the_line_or_the_menu_that_is_showing() {
    let translated = compile(&SCRIPT.replace("a: 1", "a: один").replace("* 3", "* три"));
    for (phase, expected) in [("say 1", "slow, say 1, say один, -1"), ("menu 3|4", "act, menu 3|4, menu три|4, -2")]
    {
        let ((runner, id), screen) = (runner(), Screen::holding(&[phase]));
        let mut run = pin!(runner.start(id, screen.clone()).unwrap().1);
        poll(run.as_mut());
        runner.set_database(&translated);
        assert!(poll(run).is_some() && screen.log().contains(expected), "{}", screen.log());
    }
}

#[test]
fn a_thousand_run_at_once_on_other_threads_and_a_stop_wakes_each() {
    let (runtime, (runner, id)) = (tokio::runtime::Builder::new_multi_thread().build().unwrap(), runner());
    let start = |at: usize| {
        let screen = Screen::holding(if at.is_multiple_of(2) { &["menu 3|4"] } else { &[] });
        (runtime.spawn(runner.start(id, screen.clone()).unwrap().1), screen)
    };
    let (held, free): (Vec<_>, Vec<_>) = (0..1000).map(start).partition(|(_, it)| !it.held.lock().unwrap().is_empty());
    for (task, screen) in free {
        assert!(matches!(runtime.block_on(task).unwrap(), Ending::Finished) && screen.log() == WHOLE);
    }
    runner.stop_all();
    for (task, screen) in held {
        assert!(
            matches!(runtime.block_on(task).unwrap(), Ending::Cancelled)
                && screen.log().ends_with("cancelled, cleanup")
        );
    }
}
