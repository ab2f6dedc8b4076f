//! Printing outcomes as they arrive.

use super::job::Outcome;

/// A Markdown table with a column for each contender. One with no rows prints nothing.
pub struct Table {
    /// Taken when the first row is printed.
    header: Option<String>,
    contenders: &'static [&'static str],
}

impl Table {
    /// Targets apply to the first of `contenders`.
    pub fn new(title: &str, baseline: &str, contenders: &'static [&'static str]) -> Self {
        let header = format!(
            "\n### {title}\n\n| Job | {baseline} | Target | {} |\n|---|--:|--:|{}",
            contenders.join(" | "),
            "--:|".repeat(contenders.len()),
        );
        Self { header: Some(header), contenders }
    }

    pub fn row(&mut self, outcome: &Outcome) {
        if let Some(header) = self.header.take() {
            println!("{header}");
        }
        let baseline = outcome.baseline.map(|time| format!("{time:.1?}"));
        let target = outcome.target.map(|target| {
            let met = outcome.ratio(self.contenders[0]).is_some_and(|ratio| ratio <= target);
            format!("{target}× {}", if met { "met" } else { "**missed**" })
        });
        let ratios = self.contenders.iter().map(|name| outcome.ratio(name).map(|ratio| format!("{ratio:.2}×")));
        let cells = [baseline, target].into_iter().chain(ratios);
        let cells: Vec<String> = cells.map(Option::unwrap_or_default).collect();
        println!("| {} | {} |", outcome.name, cells.join(" | "));
    }
}
