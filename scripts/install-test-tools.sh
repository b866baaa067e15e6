#!/usr/bin/env bash
# Installs the programs that the tests drive, if they are missing:
# Chromium, Firefox, Poppler, Graphviz, Slurm, FRR, netplan and the InfiniBand tools.
set -euo pipefail

missing=()
need() { PATH="$PATH:/usr/sbin:/usr/lib/frr" command -v "$1" >/dev/null || missing+=("$2"); }
need chromium chromium
need firefox-esr firefox-esr
need pdftotext poppler-utils
need dot graphviz
need slurmctld slurmctld
need scontrol slurm-client
need bgpd frr
need ip iproute2
need ping iputils-ping
need sysctl procps
need netplan netplan.io
need opensm opensm
need ibsim ibsim-utils
need ibnetdiscover infiniband-diags
[ ${#missing[@]} -gt 0 ] || exit 0

if ! command -v apt-get >/dev/null; then
  echo "The tests that use these will fail or be skipped until you install them: ${missing[*]}" >&2
  exit 0
fi

echo "Installing with apt-get: ${missing[*]}" >&2
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }
as_root apt-get update -qq
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
  "${missing[@]}" fonts-liberation
