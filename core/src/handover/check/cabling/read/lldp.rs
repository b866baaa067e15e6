//! Reads tables of LLDP neighbours. Rows are read by their words, because pastes do not keep columns in line.

use crate::handover::check::cabling::spelling::{Convention, distinctive, is_mac_address, is_management_port};
use crate::handover::check::paste::{self, Line, after};

/// NX-OS cuts names here, and may then leave no gap before the next column.
pub(in super::super) const NX_OS_NAME_WIDTH: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub(in super::super) enum Layout {
    /// `net show lldp`: port, speed, mode, neighbour, its port.
    Cumulus,
    /// The same before Cumulus Linux 3.7, with the neighbour after its port.
    EarlyCumulus,
    /// `nv show interface lldp`, or without `lldp`: the neighbour and its port follow the type.
    Nvue,
    /// Port, neighbour, its port, TTL.
    Eos,
    /// SONiC and OS10: port, neighbour, its port, and more.
    PortsFirst,
    /// Port, parent, chassis, the neighbour's port, its name.
    Junos,
    /// Neighbour, port, hold time, capabilities, its port.
    NxOs,
    /// `lldpctl` and `lldpcli`: a paragraph for each neighbour, or with `-f keyvalue` a line for each fact.
    Lldpd,
}

/// Each heading's first words, and later ones that confirm it.
const HEADINGS: [(&str, &str, Layout); 8] = [
    ("LocalPort", "RemoteHost", Layout::Cumulus),
    ("LocalPort", "RemoteDevice", Layout::PortsFirst),
    ("Loc PortID", "Rem Host Name", Layout::PortsFirst),
    ("Local Interface", "Chassis Id", Layout::Junos),
    ("Interface", "Remote Host", Layout::Nvue),
    ("Port", "Neighbor Device ID", Layout::Eos),
    ("Device ID", "Local Intf", Layout::NxOs),
    ("LLDP neighbors:", "", Layout::Lldpd),
];

/// One device's neighbours.
pub(in super::super) struct Table<'a> {
    pub line: u32,
    pub layout: Layout,
    /// From a prompt, a title or a prefix of its lines.
    pub owner: Option<&'a str>,
    pub rows: Vec<Row<'a>>,
}

/// What the text leaves out is empty.
#[derive(Default, Clone, Copy)]
pub(in super::super) struct Row<'a> {
    pub port: &'a str,
    pub neighbour: &'a str,
    pub neighbour_port: &'a str,
    pub mbps: Option<usize>,
}

#[derive(Default)]
struct Reader<'a> {
    tables: Vec<Table<'a>>,
    /// Whether rows still belong to the last table.
    is_open: bool,
    /// What stood before its heading, and so stands before its rows.
    prefix: &'a str,
    /// The name in the latest prompt or title.
    announced: Option<&'a str>,
    /// A word alone on the line before: in NX-OS, a name too long for its column.
    wrapped: Option<&'a str>,
}

pub(in super::super) fn read(text: &str) -> Vec<Table<'_>> {
    let mut reader = Reader::default();
    let marks = [
        "Remote",
        "Rem Host",
        "Chassis Id",
        "Neighbor Device",
        "Local Intf",
        "LLDP",
    ];
    if marks.iter().any(|mark| text.contains(mark)) {
        paste::visit(text, |line| heading(line).is_some(), &mut |line, _| reader.line(line));
    }
    for table in &mut reader.tables {
        let is_switch = table.is_a_switchs();
        table.rows.retain(|row| !(is_switch && is_management_port(row.port)));
    }
    reader.tables.retain(|table| !table.rows.is_empty());
    reader.tables
}

impl Table<'_> {
    pub(in super::super) fn is_a_switchs(&self) -> bool {
        self.rows.iter().any(|row| Convention::of(row.port).is_some())
    }
}

/// The layout that a line is the heading of, and what stands before it.
fn heading(line: &str) -> Option<(Layout, &str)> {
    let (layout, prefix, rest) = HEADINGS.iter().find_map(|&(first, later, layout)| {
        let (prefix, rest) = line.split_once(first)?;
        rest.contains(later).then_some((layout, prefix, rest))
    })?;
    let is_early =
        layout == Layout::Cumulus && after(rest, "RemotePort").is_some_and(|rest| rest.contains("RemoteHost"));
    Some((if is_early { Layout::EarlyCumulus } else { layout }, prefix))
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: Line<'a>) {
        if let Some((layout, prefix)) = heading(line.text) {
            return self.open(layout, prefix, line.number);
        }
        if self.lldpd_field(line).is_some() {
            return;
        }
        let words: Vec<&str> = match line.text.trim_start().strip_prefix(self.prefix) {
            Some(rest) => paste::words(rest).collect(),
            None => paste::words(line.text)
                .skip(paste::words(self.prefix).count())
                .collect(),
        };
        let wrapped = core::mem::replace(&mut self.wrapped, words.first().copied().filter(|_| words.len() == 1));
        let table = self.tables.last_mut().filter(|_| self.is_open);
        if let Some((row, table)) = table.and_then(|table| Some((row(table.layout, &words, wrapped)?, table))) {
            table.rows.push(row);
            self.announced = None;
        } else if let Some(name) = prompt(line.text) {
            // A prompt that runs something else on another machine announces nothing.
            (self.is_open, self.announced) = (false, Some(name).filter(|_| line.text.contains("lldp")));
        } else if let Some(name) = title(line.text) {
            self.announced = Some(name);
        }
    }

    fn open(&mut self, layout: Layout, prefix: &'a str, line: u32) {
        let announced = self.announced.take();
        (self.is_open, self.prefix) = (true, prefix.trim());
        let in_prefix = paste::words(prefix).find_map(name_in);
        self.tables.push(Table {
            line,
            layout,
            owner: in_prefix.or(announced).and_then(distinctive),
            rows: Vec::new(),
        });
    }

    /// Takes a line of a neighbour's paragraph.
    fn lldpd_field(&mut self, line: Line<'a>) -> Option<()> {
        let text = line.text;
        let is_open = self.is_open && self.tables.last().is_some_and(|table| table.layout == Layout::Lldpd);
        let start = text
            .split_once("Interface:")
            .filter(|_| text.contains("via: LLDP"))
            .or_else(|| text.trim_end().strip_suffix(".via=LLDP")?.rsplit_once("lldp."));
        if let Some((prefix, rest)) = start {
            let port = paste::words(rest).next()?;
            let is_other_source = paste::words(prefix).find_map(name_in) != paste::words(self.prefix).find_map(name_in);
            if !is_open || is_other_source || self.announced.is_some() {
                self.open(Layout::Lldpd, prefix, line.number);
            }
            self.tables.last_mut()?.rows.push(Row { port, ..Row::default() });
            return Some(());
        }
        let row = self.tables.last_mut().filter(|_| is_open)?.rows.last_mut()?;
        let words = |keys: &[&str]| Some(paste::words(keys.iter().find_map(|key| after(text, key))?));
        let value = |keys: &[&str]| words(keys)?.last();
        if let Some(name) = value(&["SysName:", ".chassis.name="]) {
            row.neighbour = name;
        } else if let Some(port) = value(&["PortID:", ".port.ifname=", ".port.local=", ".port.mac="]) {
            row.neighbour_port = port;
        } else {
            // A server gives its MAC address as the id, and Junos an index. The name is then the description,
            // unless someone has written one on the switch: that names the port's far end.
            let keys = ["PortDescr:", ".port.descr="];
            let (description, is_one_word) = (value(&keys)?, words(&keys)?.count() == 1);
            if is_mac_address(row.neighbour_port) || (is_one_word && row.neighbour_port.parse::<u32>().is_ok()) {
                row.neighbour_port = description;
            }
        }
        Some(())
    }
}

fn row<'a>(layout: Layout, words: &[&'a str], wrapped: Option<&'a str>) -> Option<Row<'a>> {
    let is_number = |word: &str| word.parse::<u32>().is_ok();
    let mbps = words.iter().take(5).skip(1).find_map(|word| speed(word));
    let (port, neighbour, neighbour_port) = match (layout, words) {
        (Layout::Cumulus | Layout::EarlyCumulus, &[port, second, ref rest @ ..]) => {
            let has_speed = speed(second).is_some() || second == "N/A";
            match (layout, rest.get(usize::from(has_speed)..)?) {
                (Layout::Cumulus, &[name, far, ..]) => (port, name, far),
                (_, &["====", far, name, ..] | &[far, name, ..]) => (port, name, far),
                _ => return None,
            }
        }
        (Layout::Nvue, &[port, ref rest @ ..]) => match rest[rest.iter().position(|word| *word == "swp")? + 1..] {
            [name, far, ..] if !far.ends_with(':') => (port, name, far),
            _ => return None,
        },
        (Layout::Eos, &[port, far, ttl]) if is_number(ttl) => (port, "", far),
        (Layout::Eos, &[port, name, .., far, ttl]) if is_number(ttl) => (port, name, far),
        (Layout::PortsFirst, &[port, name, far, ..]) => (port, name, far),
        (Layout::Junos, &[port, second, ref rest @ ..]) => {
            let has_parent = second == "-" || second.starts_with("ae") && !is_mac_address(second);
            match *rest.get(usize::from(has_parent)..)? {
                [far] => (port, "", far),
                [far, name] => (port, name, far),
                // A description of several words stands in the port's place.
                [_, .., name] => (port, name, ""),
                [] => return None,
            }
        }
        (Layout::NxOs, _) => {
            let (before, rest) = words.split_at(words.iter().position(|word| is_number(word))?);
            let far = rest[1..].last().filter(|far| far.contains(char::is_numeric));
            let (name, port) = match *before {
                [port] if Convention::of(port).is_some() && port.len() <= NX_OS_NAME_WIDTH => {
                    (wrapped.unwrap_or(""), port)
                }
                [joined] => joined.split_at_checked(NX_OS_NAME_WIDTH)?,
                [name, .., port] => (name, port),
                [] => return None,
            };
            (port, name, far.copied().unwrap_or(""))
        }
        _ => return None,
    };
    Convention::of(port).map(|_| Row {
        port,
        neighbour,
        neighbour_port,
        mbps: mbps.filter(|_| matches!(layout, Layout::Cumulus | Layout::EarlyCumulus | Layout::Nvue)),
    })
}

/// `400G` or `100M`.
fn speed(word: &str) -> Option<usize> {
    let (digits, mbps) = word
        .strip_suffix('G')
        .map_or_else(|| Some((word.strip_suffix('M')?, 1)), |digits| Some((digits, 1000)))?;
    Some(usize::from(digits.parse::<u16>().ok()?) * mbps)
}

/// The device that a command was typed at: `admin@leaf01:mgmt:~$ `, `leaf01(config)#`, `[root@gpu001 ~]# ` or `$ ssh leaf01 `.
fn prompt(line: &str) -> Option<&str> {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    if let Some(arguments) = after(line, "ssh ").filter(|_| line.contains("lldp")) {
        let host = paste::words(arguments).find(|word| !word.starts_with('-') && !word.contains(['=', '/']))?;
        return host.rsplit('@').next();
    }
    let (before, _) = line.trim_start_matches([' ', '\t', '>']).split_once(['$', '#', '>'])?;
    let start = match before.rsplit_once('@') {
        Some((_, host)) => host,
        None if before.contains([' ', '\t', '=']) => return None,
        None => before,
    };
    start.split(|c| !is_in_name(c)).next().filter(|name| !name.is_empty())
}

/// A name that a script or a person put above a table: `=== leaf01 ===`, `==> leaf01.txt <==` or `Switch: leaf01`.
fn title(line: &str) -> Option<&str> {
    let is_filler = |word: &str| {
        let word = word.trim_matches(|c: char| !c.is_alphanumeric());
        ["", "switch", "host", "hostname", "device", "on"]
            .iter()
            .any(|filler| word.eq_ignore_ascii_case(filler))
    };
    let mut words = paste::words(line).filter(|word| !is_filler(word));
    words.next().filter(|_| words.next().is_none()).and_then(name_in)
}

/// A word that may be a device's name, or a file named after one, without what surrounds it.
fn name_in(word: &str) -> Option<&str> {
    let name = word
        .trim_matches(|c: char| !c.is_ascii_alphanumeric())
        .rsplit('/')
        .next()?;
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_.".contains(&b));
    (is_name && name.contains(|c: char| c.is_ascii_digit() || c == '-')).then_some(name)
}
