//! What goes to standard error: the receipt, a progress bar and the time of each stage.

use biscm::{RunEvent, Runner, Stage};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::Write;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);

#[derive(Clone)]
pub struct Console {
    quiet: bool,
    bar: ProgressBar,
    /// Each stage so far, and when it began.
    stages: Arc<Mutex<Vec<(Stage, Instant)>>>,
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        let bar = if quiet { ProgressBar::hidden() } else { ProgressBar::new(1000) };
        bar.set_style(
            ProgressStyle::with_template("{msg:12} {wide_bar} {percent:>3}% {elapsed}")
                .expect("the template is valid"),
        );
        Self { quiet, bar, stages: Arc::new(Mutex::new(vec![(Stage::Read, Instant::now())])) }
    }

    pub fn runner(&self) -> Runner {
        let console = self.clone();
        Runner::new(move |event| {
            if let RunEvent::Progress { stage, done } = event {
                console.advance(stage, done);
            }
        })
    }

    fn advance(&self, stage: Stage, done: f64) {
        let mut stages = self.stages.lock().expect("no holder panics");
        if stages.last().is_some_and(|last| last.0 != stage) {
            stages.push((stage, Instant::now()));
        }
        if stages[0].1.elapsed() > PATIENCE {
            self.bar.set_message(name(stage));
            self.bar.set_position((done * 1000.0) as u64);
        }
    }

    pub fn say(&self, text: impl std::fmt::Display) {
        if !self.quiet {
            // A closed standard error is no reason to stop.
            self.bar.suspend(|| writeln!(std::io::stderr(), "{text}").ok());
        }
    }

    /// Removes the bar.
    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }

    pub fn say_timings(&self) {
        let stages = self.stages.lock().expect("no holder panics").clone();
        let ends = stages.iter().skip(1).map(|stage| stage.1).chain([Instant::now()]);
        let times: Vec<String> = stages
            .iter()
            .zip(ends)
            .map(|(&(stage, start), end)| {
                format!("{} {:.3}", name(stage), (end - start).as_secs_f64())
            })
            .collect();
        self.clear();
        self.say(format_args!("Seconds: {}.", times.join(", ")));
    }
}

fn name(stage: Stage) -> String {
    format!("{stage:?}").to_lowercase()
}
