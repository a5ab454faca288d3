//! Being told to stop leaves no unfinished results behind.

use crate::folder::abandon;

/// Without the handlers a signal still stops the program, and leaves a hidden folder behind.
#[cfg(unix)]
pub fn handle() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    // A signal that the caller ignores, as `nohup` does, must stay ignored.
    let heeded = |&signal: &i32| {
        // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
        unsafe {
            let mut current: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut current);
            current.sa_sigaction != libc::SIG_IGN
        }
    };
    let wanted = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(heeded);
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) {
        std::thread::spawn(move || signals.forever().next().map(|signal| abandon(128 + signal)));
    }
}

#[cfg(windows)]
pub fn handle() {
    ctrlc::set_handler(|| abandon(130)).ok();
}
