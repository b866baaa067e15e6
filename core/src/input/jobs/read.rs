//! A trace from `sacct`'s output or a CSV file.

use super::columns::{Columns, TimeColumn};
use super::time::{self, DateOrder};
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::finding::{Finding, FindingCode};
use crate::base::message::{Message, say};
use crate::base::order;
use crate::input::content;
use crate::input::prices::table::{self, Cell, Row};
use crate::input::scenario::{JobsSpec, MOST_GPUS, TracedJob};

const DELIMITERS: [char; 4] = ['|', '\t', ';', ','];
/// A title or a shell's prompt may stand above the headings.
const LINES_SEARCHED: usize = 20;
/// The years 2000 to 2099, as spreadsheets number their days.
const SERIAL_DATES: core::ops::Range<f64> = 36_526.0..73_051.0;
/// What stands where a job has no such time yet.
const NO_TIME: [&str; 7] = ["", "unknown", "none", "nan", "nat", "n/a", "null"];

/// Reads jobs from `sacct`'s output or from a CSV file. The result fits a scenario's `jobs` key.
///
/// Times count from the first job. Job steps, jobs without GPUs and jobs that never ran are left out.
///
/// ```
/// let sacct = "Submit|ElapsedRaw|AllocTRES\n2026-03-01T08:00:00|3600|cpu=64,gres/gpu=16,node=2\n";
/// let jobs = fabricalc::read_jobs(sacct.as_bytes())?;
/// assert_eq!(jobs.trace.unwrap()[0].gpus, Some(16));
/// # Ok::<(), fabricalc::InputError>(())
/// ```
pub fn read_jobs(content: &[u8]) -> Result<JobsSpec> {
    let text = content::text(content)?.replace("\r\n", "\n").replace('\r', "\n");
    // A web page keeps columns in line with spaces that do not break.
    let text = text.replace('\u{a0}', " ");
    let table = Table::find(&text)?;
    let read = |order| table.read(order);
    // Only dates that end with their year can differ between the two.
    let mut reading = match (read(DateOrder::DayFirst), read(DateOrder::MonthFirst)) {
        (Ok(one), Ok(other)) if one.trace != other.trace => {
            return Err(InputError::new(ErrorCode::Ambiguous, "", say::job_dates_ambiguous()));
        }
        (Ok(reading), _) | (_, Ok(reading)) => reading,
        (Err(one), Err(other)) => return Err(if one.0 >= other.0 { one.1 } else { other.1 }),
    };
    if reading.trace.is_empty() {
        let fault = say::no_job_ran(reading.without_gpus, reading.never_ran);
        return Err(InputError::new(ErrorCode::Missing, "", fault));
    }
    order::sort_by_key(&mut reading.trace, |job| job.submit_s.unwrap_or_default());
    let mut findings = Vec::new();
    if reading.without_gpus + reading.never_ran > 0 {
        let message = say::jobs_left_out(reading.trace.len(), reading.without_gpus, reading.never_ran);
        findings.push(Finding::note(
            FindingCode::JOBS_LEFT_OUT,
            message,
            say::check_job_counts(),
        ));
    }
    if table.columns.submit.is_none() {
        let (message, remedy) = (say::starts_stand_for_submits(), say::add_submit_column());
        findings.push(Finding::warning(FindingCode::NO_SUBMIT_TIMES, message, remedy));
    }
    Ok(JobsSpec {
        trace: Some(reading.trace),
        findings: Some(findings).filter(|findings| !findings.is_empty()),
        ..JobsSpec::default()
    })
}

/// How a line divides into cells.
enum Cells {
    Delimited(char),
    /// Where each column ends, as the dashes under `sacct`'s headings show.
    Aligned(Vec<usize>),
}

impl Cells {
    fn of(&self, line: &str) -> Option<Row> {
        let cells = match self {
            // Slurm quotes nothing, so a quote in a job's name is text.
            Self::Delimited('|') => line.split('|').map(Cell::of_text).collect(),
            Self::Delimited(delimiter) => return table::split(line, *delimiter).ok()?.pop(),
            Self::Aligned(ends) => {
                let starts = [0].into_iter().chain(ends.iter().copied());
                let cell = |(start, &end): (usize, &usize)| line.get(start..end.min(line.len())).unwrap_or_default();
                starts.zip(ends).map(cell).map(Cell::of_text).collect()
            }
        };
        Some(Row { number: 0, cells })
    }

    fn under_dashes(line: &str) -> Option<Self> {
        let is_rule = line.contains("- -") && line.bytes().all(|byte| matches!(byte, b'-' | b' '));
        let ends = line.trim_end().match_indices("- ").map(|(at, _)| at + 1);
        is_rule.then(|| Self::Aligned(ends.chain([usize::MAX]).collect()))
    }
}

struct Table<'a> {
    cells: Cells,
    header: Row,
    columns: Columns,
    /// Each with its line's number.
    records: Vec<(usize, &'a str)>,
}

#[derive(Default)]
struct Reading {
    trace: Vec<TracedJob>,
    without_gpus: usize,
    never_ran: usize,
}

impl<'a> Table<'a> {
    fn find(text: &'a str) -> Result<Self> {
        let lines: Vec<&str> = text.lines().take(LINES_SEARCHED + 1).collect();
        let mut best: Option<(usize, Self)> = None;
        let found = |table: &Self| table.columns.gives().into_iter().filter(|gives| *gives).count();
        for (index, line) in lines.iter().enumerate().take(LINES_SEARCHED) {
            let aligned = lines.get(index + 1).and_then(|next| Cells::under_dashes(next));
            for cells in aligned.into_iter().chain(DELIMITERS.map(Cells::Delimited)) {
                let Some(header) = cells.of(line) else { continue };
                let table = Self {
                    columns: Columns::of(&header),
                    cells,
                    header,
                    records: Vec::new(),
                };
                if found(&table) > best.as_ref().map_or(0, |(_, best)| found(best)) {
                    best = Some((index, table));
                }
            }
        }
        let Some((index, mut table)) = best else {
            return Err(InputError::new(ErrorCode::Unreadable, "", say::no_job_headings()));
        };
        let needs: [fn() -> Message; 3] = [
            say::needs_submit_column,
            say::needs_gpu_column,
            say::needs_duration_column,
        ];
        if let Some(missing) = table.columns.gives().iter().position(|gives| !gives) {
            let fault = say::job_column_missing(table.header.joined(), needs[missing]());
            return Err(InputError::new(ErrorCode::Missing, "", fault));
        }
        table.records = table.records_after(text, index);
        Ok(table)
    }

    /// Lines that hold a job. A quoted cell may run over several.
    fn records_after(&self, text: &'a str, header: usize) -> Vec<(usize, &'a str)> {
        let has_quoting = matches!(self.cells, Cells::Delimited(delimiter) if delimiter != '|');
        let (mut records, mut open, mut end) = (Vec::new(), None, 0);
        for (index, line) in text.split_inclusive('\n').enumerate() {
            let (first, start) = open.take().unwrap_or((index, end));
            end += line.len();
            let record = text[start..end].trim_end_matches('\n');
            let may_go_on = has_quoting && index > header && index - first < LINES_SEARCHED && end < text.len();
            if may_go_on && record.contains('"') && self.cells.of(record).is_none() {
                open = Some((first, start));
            } else if index > header && record.contains(char::is_alphanumeric) && !is_comment(record) {
                records.push((first + 1, record));
            }
        }
        records
    }

    /// An error comes with its line, since the reading that gets further is the likelier.
    fn read(&self, order: DateOrder) -> core::result::Result<Reading, (usize, InputError)> {
        let mut reading = Reading::default();
        for &(line, record) in &self.records {
            let refuse = |fault| {
                (
                    line,
                    InputError::new(ErrorCode::Unreadable, "", say::on_job_line(line, fault)),
                )
            };
            let row = self.cells.of(record).ok_or_else(|| refuse(say::job_quote_unclosed()))?;
            if row.filled().eq(self.header.filled()) || self.is_step(&row) {
                continue;
            }
            if row.filled().count() > self.header.cells.len() {
                return Err(refuse(say::job_has_extra_cells(
                    row.cells.len(),
                    self.header.cells.len(),
                )));
            }
            match (
                self.times(&row, order).map_err(refuse)?,
                self.gpus(&row).map_err(refuse)?,
            ) {
                (None, _) => reading.never_ran += 1,
                (_, 0) => reading.without_gpus += 1,
                (Some((submit, duration)), gpus) => reading.trace.push(self.job(&row, submit, gpus, duration)),
            }
        }
        let first = reading
            .trace
            .iter()
            .filter_map(|job| job.submit_s)
            .fold(f64::INFINITY, f64::min);
        if let Some(&(line, _)) = self.records.first().filter(|_| self.may_count_days(&reading.trace)) {
            return Err((
                line,
                InputError::new(ErrorCode::Ambiguous, "", say::job_dates_are_serial()),
            ));
        }
        for job in &mut reading.trace {
            job.submit_s = job.submit_s.map(|submit| submit - first);
        }
        Ok(reading)
    }

    /// Whether arrivals could be a spreadsheet's dates, which count days, and their heading does not say seconds.
    fn may_count_days(&self, trace: &[TracedJob]) -> bool {
        let column = self.columns.submit.or(self.columns.start);
        let says_seconds = column.is_some_and(|column| self.header.text(column.index).eq_ignore_ascii_case("submit_s"));
        let is_serial = |job: &TracedJob| job.submit_s.is_some_and(|submit| SERIAL_DATES.contains(&submit));
        !says_seconds && trace.len() > 1 && trace.iter().all(is_serial)
    }

    /// Where semicolons divide cells, the point in `3.600` may be separating thousands.
    fn may_group_thousands(&self, text: &str) -> bool {
        let is_grouped = |(whole, rest): (&str, &str)| whole.len() <= 3 && whole != "0" && rest.len() == 3;
        matches!(self.cells, Cells::Delimited(';')) && text.split_once('.').is_some_and(is_grouped)
    }

    fn job(&self, row: &Row, submit: f64, gpus: u32, duration: f64) -> TracedJob {
        let Columns { limit, tenant, .. } = self.columns;
        let tenant = tenant.map(|index| row.text(index)).filter(|name| !name.is_empty());
        TracedJob {
            submit_s: Some(submit),
            gpus: Some(gpus),
            duration_s: Some(duration),
            // "UNLIMITED" and "Partition_Limit" give none.
            limit_s: limit.and_then(|limit| time::duration(row.text(limit.index), limit.unit)),
            tenant: tenant.map(String::from),
        }
    }

    /// `1234.batch` or `1234.0`, which repeats its job's resources.
    fn is_step(&self, row: &Row) -> bool {
        let id = self.columns.id.filter(|_| self.columns.resources.is_some());
        id.is_some_and(|index| row.text(index).contains('.'))
    }

    fn unreadable(&self, row: &Row, index: usize, remedy: Message) -> Message {
        say::job_cell_unreadable(row.text(index), self.header.text(index), remedy)
    }

    /// When it was submitted and how long it ran, if it ran.
    fn times(&self, row: &Row, order: DateOrder) -> core::result::Result<Option<(f64, f64)>, Message> {
        let read = |column: Option<TimeColumn>, parse: &dyn Fn(&str, f64) -> Option<f64>, remedy: fn() -> Message| {
            let is_given = |column: &TimeColumn| {
                !NO_TIME
                    .iter()
                    .any(|none| none.eq_ignore_ascii_case(row.text(column.index)))
            };
            let parsed = |TimeColumn { index, unit }| {
                let text = Some(row.text(index)).filter(|text| !self.may_group_thousands(text));
                text.and_then(|text| parse(text, unit))
                    .ok_or_else(|| self.unreadable(row, index, remedy()))
            };
            column.filter(is_given).map(parsed).transpose()
        };
        let moment = |column| {
            read(
                column,
                &|text, unit| time::moment(text, unit, order),
                say::write_a_moment,
            )
        };
        let columns = &self.columns;
        let duration = match columns.duration {
            Some(_) => read(columns.duration, &time::duration, say::write_a_duration)?,
            None => moment(columns.end)?
                .zip(moment(columns.start)?)
                .map(|(end, start)| end - start),
        };
        Ok(moment(columns.submit.or(columns.start))?.zip(duration.filter(|duration| *duration > 0.0)))
    }

    /// A share of a GPU counts as one.
    fn gpus(&self, row: &Row) -> core::result::Result<u32, Message> {
        let index = self.columns.gpus.or(self.columns.resources).unwrap_or_default();
        let text = row.text(index);
        let count = match self.columns.gpus {
            _ if text.is_empty() => Some(0.0),
            Some(_) => time::number(text),
            None if text.ends_with('+') => return Err(say::job_resources_cut_short(text)),
            None => gpus_among(text),
        };
        let count = count.filter(|count| *count <= MOST_GPUS.into());
        let count = count.ok_or_else(|| self.unreadable(row, index, say::write_a_gpu_count()))?;
        Ok(libm::ceil(count) as u32)
    }
}

/// A spreadsheet's errors start as comments do: `#N/A`, `#REF!`.
fn is_comment(line: &str) -> bool {
    let is_error = line.starts_with("#N/A")
        || line
            .split(DELIMITERS)
            .next()
            .is_some_and(|cell| cell.ends_with(['!', '?']) && !cell.contains(' '));
    line.starts_with(['#', '`']) && !is_error
}

/// `gres/gpu=8` is the total, which entries such as `gres/gpu:h100=8` repeat by type.
fn gpus_among(resources: &str) -> Option<f64> {
    let mut by_type = 0.0;
    for entry in resources.split(',') {
        match entry.trim().split_once('=')? {
            ("gres/gpu", total) => return time::number(total),
            (name, count) if name.starts_with("gres/gpu:") => by_type += time::number(count)?,
            _ => {}
        }
    }
    Some(by_type)
}
