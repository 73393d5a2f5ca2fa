#!/bin/sh
# Installs the programs that the tests run against: Redis, PostgreSQL, MinIO (for the S3 API), Gitea
# and Chromium. The tests start and stop their own instances, on free loopback ports.
#
#   scripts/services.sh            install whatever is missing
#   scripts/services.sh path NAME  print where a program is
set -eu

# Not under the project or a home folder: when root runs the tests, PostgreSQL runs as nobody.
prefix=${MADEBOOK_SERVICES_DIR:-/var/tmp/madebook-services-$(id -u)}

locate() {
  for candidate in /usr/lib/postgresql/*/bin/"$1" "$prefix"/*/bin/"$1"; do
    if [ -x "$candidate" ]; then
      echo "$candidate"
      return
    fi
  done
  command -v "$1"
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo -n "$@"; fi
}

from_debian() {
  command -v apt-get >/dev/null && as_root true 2>/dev/null || return 1
  as_root apt-get update -qq &&
    as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq -y --no-install-recommends "$1" >/dev/null
}

from_conda_forge() {
  for tool in micromamba mamba conda "${CONDA:-/usr/share/miniconda}/bin/conda"; do
    if command -v "$tool" >/dev/null; then
      "$tool" create -q -y -p "$prefix/$1" --override-channels -c conda-forge "$1" >/dev/null
      return
    fi
  done
  return 1
}

missing=""

# Arguments: the program, its Debian package, its conda-forge package. Either may be empty.
provide() {
  if ! locate "$1" >/dev/null; then
    echo "Installing ${3:-$2}" >&2
    { [ -n "$2" ] && from_debian "$2"; } || { [ -n "$3" ] && from_conda_forge "$3"; } || true
  fi
  locate "$1" >/dev/null || missing="$missing
  $1: ${2:+the Debian package $2}${2:+${3:+ or }}${3:+the conda-forge package $3}"
}

case ${1:-install} in
  install)
    provide redis-server redis-server redis-server
    provide initdb postgresql postgresql
    provide minio "" minio-server
    provide gitea "" gitea
    provide chromium chromium ""
    if [ -n "$missing" ]; then
      echo "Install these and put them on PATH, or run this again as root, after 'sudo -v', or with micromamba:$missing" >&2
      exit 1
    fi
    ;;
  path)
    locate "$2" || {
      echo "$2 is not installed. Run scripts/services.sh." >&2
      exit 1
    }
    ;;
  *)
    echo "Usage: scripts/services.sh [install | path NAME]" >&2
    exit 2
    ;;
esac
