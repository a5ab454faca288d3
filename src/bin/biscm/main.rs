//! The command line: flags in, and files and a report out.

mod console;
mod files;
mod flags;
mod folder;
mod import_flags;
mod report;
mod signals;

use biscm::analysis::{Analysis, Files, Input, Loader, Settings, Study};
use biscm::diagnostics::{ModelCheck, MotifTable};
use biscm::export::{self, Export};
use biscm::import::{Limits, Receipt};
use biscm::network::Layer;
use biscm::{Error, ErrorKind, Result, Stage, block_on};
use clap::Parser;
use console::Console;
use files::print;
use flags::Flags;
use folder::Folder;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

/// Finds the items that share more of an audience than chance explains, from who rated what.
#[derive(Parser)]
#[command(name = "biscm", version)]
enum Command {
    /// Fit the model, test every pair and find communities
    Analyze {
        /// Write summary.json, edges.csv, nodes.csv and the other tables to this folder
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        /// Write these files too, comma-separated
        #[arg(long, value_name = "KINDS", value_delimiter = ',', requires = "out")]
        export: Vec<Export>,
        /// Print the summary as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        flags: Flags,
    },
    /// Compare the models, on motifs that none of them was told of
    Diagnose {
        /// Write summary.json, motifs.csv and models.csv to this folder
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        /// Print the summary as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        flags: Flags,
    },
    /// Print each user's likeliest unrated favourites, as CSV
    Recommend {
        /// One user's id [default: every user]
        #[arg(long = "for", value_name = "USER", allow_hyphen_values = true)]
        only: Option<String>,
        /// How many items for each user
        #[arg(long, value_name = "N", default_value = "10")]
        top: NonZeroUsize,
        #[command(flatten)]
        flags: Flags,
    },
    /// Draw random networks from the model
    Sample {
        /// Write sample-1.csv, sample-2.csv and so on to this folder
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// How many networks
        #[arg(long, value_name = "N", default_value = "1")]
        count: NonZeroUsize,
        /// Shuffle the ratings, so that every count is kept exactly
        #[arg(long)]
        fixed: bool,
        #[command(flatten)]
        flags: Flags,
    },
}

fn main() {
    let command = Command::parse();
    let (Command::Analyze { flags, .. }
    | Command::Diagnose { flags, .. }
    | Command::Recommend { flags, .. }
    | Command::Sample { flags, .. }) = &command;
    signals::handle();
    let job = Job { flags, console: Console::new(flags.quiet) };
    match job.run(&command) {
        Ok(()) => job.console.say_timings(),
        Err(mut error) => {
            error.hint = error.hint.as_deref().map(export::with_flags);
            job.console.clear();
            writeln!(std::io::stderr(), "biscm: {error}").ok();
            folder::abandon(2);
        }
    }
}

struct Job<'a> {
    flags: &'a Flags,
    console: Console,
}

impl Job<'_> {
    fn run(&self, command: &Command) -> Result<()> {
        let threads = self.flags.threads.map_or(0, |threads| threads.get().into());
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map_err(|error| {
            Error::new(ErrorKind::Failure, format!("Could not start {threads} threads: {error}."))
        })?
        .install(|| match command {
            Command::Analyze { out, export, json, .. } => {
                self.analyze(out.as_deref(), export, *json)
            }
            Command::Diagnose { out, json, .. } => self.diagnose(out.as_deref(), *json),
            Command::Recommend { only, top, .. } => self.recommend(only.as_deref(), top.get()),
            Command::Sample { out, count, fixed, .. } => {
                self.sample(out, count.get(), if *fixed { export::shuffle } else { export::sample })
            }
        })
    }

    fn folder(&self, path: &Path, command: &str) -> Result<Folder> {
        let Flags { file, labels, settings, .. } = self.flags;
        let inputs: Vec<&Path> =
            std::iter::once(file).chain(labels).map(PathBuf::as_path).collect();
        Folder::new(path, command, &inputs, settings.as_deref())
    }

    fn study(&self, settings: Settings) -> Result<Study> {
        let (settings, runner) = (settings.check()?, self.console.runner());
        let (mut file, name) = files::open(&self.flags.file)?;
        let mut labels = self.flags.labels.as_deref().map(files::open).transpose()?;
        let labels = labels.as_mut().map(|(source, name)| Input { source, name });
        let files = Files { ratings: Input { source: &mut file, name: &name }, labels, key: 0 };
        let mut said = 0;
        let on_read = &mut |receipt: &Receipt| {
            self.console.say(receipt);
            said = receipt.notes.len();
        };
        let study =
            block_on(Loader::new(Limits::NATIVE).study(files, on_read, settings, None, &runner))?;
        study.receipt().notes[said..].iter().for_each(|note| self.console.say(note));
        Ok(study)
    }

    fn analyze(&self, out: Option<&Path>, more: &[Export], json: bool) -> Result<()> {
        let folder = out.map(|path| self.folder(path, "analyze")).transpose()?;
        if let Some(folder) = &folder {
            folder.check(Export::Summary.file_name())?;
        }
        let study = self.study(self.flags.settings()?)?;
        more.iter().try_for_each(|kind| kind.check(&study))?;
        let analysis = block_on(Analysis::run(study, None, &self.console.runner()))?;
        analysis
            .summary()
            .advice
            .iter()
            .for_each(|advice| self.console.say(report::advice(advice)));
        if let Some(mut folder) = folder {
            self.console.runner().begin(Stage::Write);
            let kinds: std::collections::BTreeSet<Export> =
                Export::usual(&analysis).iter().chain(more).copied().collect();
            kinds.iter().try_for_each(|kind| {
                folder.write(kind.file_name(), |out| kind.write(&analysis, &[], out))
            })?;
            folder.finish()?;
        }
        self.console.clear();
        print(|out| {
            if json {
                Export::Summary.write(&analysis, &[], out)
            } else {
                report::analysis(&analysis, out)
            }
        })
    }

    fn diagnose(&self, out: Option<&Path>, json: bool) -> Result<()> {
        let folder = out.map(|path| self.folder(path, "diagnose")).transpose()?;
        let (study, runner) = (self.study(self.flags.settings()?)?, self.console.runner());
        let (network, model, probe) =
            (study.network()?, study.model()?, study.probe(study.settings().layer));
        probe.check(model.kind())?;
        let check = block_on(ModelCheck::new(network, model, probe, &runner))?;
        if folder.is_none() && !json {
            self.console.clear();
            return print(|out| report::check(&check, out));
        }
        let mut summary =
            serde_json::json!(block_on(Analysis::run(study.clone(), None, &runner))?.summary());
        (summary["models"], summary["verdict"]) =
            (serde_json::json!(check.models), check.verdict.clone().into());
        if let Some(mut folder) = folder {
            let motifs = block_on(MotifTable::new(network, model, probe, &runner))?;
            folder.write("motifs.csv", |out| export::motifs(study.nodes().ids(), &motifs, out))?;
            folder.write("models.csv", |out| export::models(&check.models, out))?;
            folder.write("summary.json", |out| export::json(&summary, out))?;
            folder.finish()?;
        }
        self.console.clear();
        print(|out| if json { export::json(&summary, out) } else { report::check(&check, out) })
    }

    fn recommend(&self, only: Option<&str>, top: usize) -> Result<()> {
        let (study, runner) =
            (self.study(self.flags.settings()?.for_cells())?, self.console.runner());
        let ids = study.roster(Layer::Users).ids();
        let users = match only.map(|id| (id, ids.iter().position(|other| other == id.trim()))) {
            None => 0..ids.len(),
            Some((_, Some(user))) => user..user + 1,
            Some((id, None)) => {
                return Err(Error::new(
                    ErrorKind::Setting,
                    format!("No user with a rating has the id \"{id}\"."),
                ));
            }
        };
        let recommender = block_on(study.recommender(&runner))?;
        print(|out| {
            block_on(export::recommendations(&study, &recommender, users, top, out, &runner))
        })
    }

    fn sample(
        &self,
        out: &Path,
        count: usize,
        draw: fn(&Study, usize, &mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let (mut folder, study) =
            (self.folder(out, "sample")?, self.study(self.flags.settings()?.for_cells())?);
        let runner = self.console.runner().begin(Stage::Write);
        for index in 0..count {
            folder.write(&export::sample_name(index), |out| draw(&study, index, out))?;
            runner.report((index + 1) as f64 / count as f64);
        }
        folder.finish()
    }
}
