#!/usr/bin/env bash
# Serve ageofciv at https://DOMAIN on Debian 12 or later. Run it again to upgrade.
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022

refuse() {
  echo "$1" >&2
  exit 2
}

domain=${1:-}
domain=${domain,,}
domain=${domain#https://}
domain=${domain%/}
[[ $domain =~ ^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$ ]] ||
  refuse "Give your domain name, as in: sudo deploy/install.sh games.example.org"
((EUID == 0)) || refuse "This installs services, so run it with sudo."

echo "Installing Caddy and a compiler…"
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
  ca-certificates caddy curl gcc libc6-dev python3-dev python3-venv dbus >/dev/null
id ageofciv &>/dev/null ||
  useradd --system --home-dir /var/lib/ageofciv --shell /usr/sbin/nologin ageofciv
install -d -o ageofciv -g ageofciv -m 700 /var/lib/ageofciv

# A running server goes on with its own release until the new one is ready.
echo "Building ageofciv, which takes a few minutes…"
[[ -x /opt/ageofciv/uv/bin/uv ]] || {
  /usr/bin/python3 -m venv /opt/ageofciv/uv
  /opt/ageofciv/uv/bin/pip install --quiet uv
}
release=/opt/ageofciv/release-$(date +%Y%m%d%H%M%S)
# In a copy, since a build keeps files that a later release has deleted.
source=$(mktemp -d)
trap 'rm -r "$source"' EXIT
cp -r pyproject.toml setup.py README.md LICENSE src "$source"
UV_PROJECT_ENVIRONMENT=$release /opt/ageofciv/uv/bin/uv sync --quiet --project "$source" \
  --python /usr/bin/python3 --no-editable --no-cache --compile-bytecode --extra alerts --extra workshop

back_up() {
  grep -qs '^AGEOFCIV_DATABASE=.\?postgres' /etc/ageofciv.env ||
    systemctl start ageofciv-backup.service || {
    systemctl start ageofciv.service
    refuse "The backup failed. This shows why: sudo journalctl -u ageofciv-backup -n 30"
  }
}
# The old release makes this backup once its server has stopped, so going back to it loses no move.
if [[ -f /var/lib/ageofciv/installed ]]; then
  systemctl stop ageofciv.service
  back_up
fi
ln -sfn "$release" /opt/ageofciv/venv
install deploy/ageofciv /usr/local/bin

# Other settings in these two files stay.
[[ -f /etc/ageofciv.env ]] || install -m 600 /dev/null /etc/ageofciv.env
sed -i '/^AGEOFCIV_PUBLIC_URL=/d' /etc/ageofciv.env
echo "AGEOFCIV_PUBLIC_URL=https://$domain/" >>/etc/ageofciv.env
sed "s/^example.org/$domain/; /^#/d" deploy/Caddyfile >/etc/caddy/ageofciv.caddy
grep -qx 'import ageofciv.caddy' /etc/caddy/Caddyfile ||
  printf '\nimport ageofciv.caddy\n' >>/etc/caddy/Caddyfile

install -m 644 deploy/*.service deploy/*.timer /etc/systemd/system
systemctl daemon-reload
systemctl enable --quiet --now ageofciv.service ageofciv-backup.timer caddy.service
systemctl reload caddy.service

answers() {
  curl --silent --fail --output /dev/null --max-time 5 \
    --retry 12 --retry-delay 5 --retry-all-errors "$1/healthz"
}
answers http://127.0.0.1:8000 ||
  refuse "The server did not start. This shows why: sudo journalctl -u ageofciv -n 30"
touch /var/lib/ageofciv/installed
back_up
find /opt/ageofciv -maxdepth 1 -name 'release-*' ! -path "$release" -exec rm -r {} +
answers "https://$domain" ||
  refuse "The server runs, but https://$domain does not answer yet. Check that the domain points at
this machine, and that ports 80 and 443 are open. This shows more: sudo journalctl -u caddy -n 30"
echo "Play at https://$domain/"
