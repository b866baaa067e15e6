//! The step that compares every cable with the plan.

use core::fmt;

use super::Sheet;
use crate::base::text;
use crate::input::catalog::Technology;

impl Sheet<'_> {
    pub(super) fn trace_cables(&mut self) -> fmt::Result {
        let Some(fabric) = &self.yardstick.fabric else {
            return Ok(());
        };
        let how = match self.yardstick.pool.fabric.technology {
            Technology::Infiniband if fabric.copies() == 1 => {
                "As root on one server, with `-C` if its first adapter is on another network:\n\n\
                 ```sh\nibnetdiscover > links.txt\n"
                    .into()
            }
            Technology::Infiniband => format!(
                "The fabric is {}. As root on one server, set `PORTS` to one port on each, such as `mlx5_0:1`:\n\n\
                 ```sh\nfor port in $PORTS; do ibnetdiscover -C \"${{port%:*}}\" -P \"${{port#*:}}\"; done > links.txt\n",
                text::counted(fabric.copies(), "subnet", "subnets")
            ),
            Technology::Roce | Technology::Tcp => {
                "Run `lldpd` on the servers. Set `SWITCHES` to the switches' names, and `SHOW` to `nv show interface lldp` \
                 on Cumulus Linux, `show lldp table` on SONiC and otherwise `show lldp neighbors`:\n\n\
                 ```sh\nfor switch in $SWITCHES; do echo \"== $switch ==\"; ssh \"$switch\" \"$SHOW\"; done > links.txt\n"
                    .into()
            }
            Technology::Efa | Technology::Slingshot => return Ok(()),
        };
        self.heading("Cabling, once for the fabric")?;
        writeln!(
            self.out,
            "{how}fabricalc check links.txt --scenario scenario.json\n```\n\n\
             Expect no fault. `check` names each missing, miswired, degraded and extra link, with its rack, unit and port. \
             Give it any `--option` that the cable list was exported with. Mend the faults before you measure: a fabric \
             routes round them, and is only slower."
        )
    }
}
