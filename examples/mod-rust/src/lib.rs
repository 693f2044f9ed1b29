//! Cancels chat lines that hold a banned word. `/ban-word WORD` adds one, and the list survives restarts.

#![forbid(unsafe_code)]

use std::cell::RefCell;
use std::rc::Rc;

use pier::{Listener, LogLevel, MainThread, Permission, Priority, Result};

struct ChatFilter {
    words: Rc<RefCell<Vec<String>>>,
    chat: Option<Listener>,
}

impl pier::Mod for ChatFilter {
    fn load(main: &MainThread) -> Result<Self> {
        let store = main.kvdb_open("banned", true)?;
        let stored = store.pairs()?.into_iter().map(|pair| pair.key);
        let words = Rc::new(RefCell::new(stored.collect::<Vec<_>>()));
        let list = words.clone();
        main.register_command(
            "ban-word",
            "Bans a word from the chat",
            Permission::ADMIN,
            move |_, word, origin, success, failure| match word.trim() {
                "" => failure("name the word to ban"),
                word => match store.set(word, origin) {
                    Ok(()) => {
                        list.borrow_mut().push(word.to_owned());
                        success("banned");
                    }
                    Err(error) => failure(&error.to_string()),
                },
            },
        )?;
        Ok(ChatFilter { words, chat: None })
    }

    fn enable(&mut self, main: &MainThread) -> Result<()> {
        let words = self.words.clone();
        let filter = move |main: &MainThread, _: &str, snbt: &str, write_back: &dyn Fn(&str)| {
            if words.borrow().iter().any(|word| snbt.contains(word)) {
                write_back("{cancelled:1b}");
                // The reminder waits until the event is over.
                let remind = |main: &MainThread| drop(main.broadcast_message("Keep it friendly."));
                if let Err(error) = main.schedule_for(remind) {
                    let _ = main.log(LogLevel::WARN, &error.to_string());
                }
            }
        };
        self.chat = Some(main.subscribe_event("PlayerChatEvent", Priority::FIRST, filter)?);
        Ok(())
    }

    fn disable(&mut self, _: &MainThread) -> Result<()> {
        self.chat = None; // Dropping it unsubscribes.
        Ok(())
    }
}

pier::export_mod!(ChatFilter);
