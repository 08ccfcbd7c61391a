#!/bin/sh
# Runs Android's resource compiler: the one on the PATH, else a copy that is fetched once, without root.
set -eu
if command -v aapt2 >/dev/null; then exec aapt2 "$@"; fi

root=$(CDPATH='' cd -- "$(dirname -- "$0")/../../.." && pwd)
prefix=${XDG_CACHE_HOME:-$HOME/.cache}/sms-relay/aapt2
bin=usr/lib/android-sdk/build-tools/debian

from_debian() {
  mkdir -p "$work/lists/partial" "$work/archives/partial"
  set -- -qq "-oDir::State::Lists=$work/lists" "-oDir::Cache=$work" "-oDir::Cache::Archives=$work/archives" \
    -oDebug::NoLocking=true
  apt-get "$@" update
  apt-get "$@" install --download-only --reinstall --no-install-recommends --yes aapt
  for package in "$work"/archives/*.deb; do dpkg -x "$package" "$work/files"; done
}

from_google() {
  "$root/mvnw" -B -q -f "$root/android-app/pom.xml" dependency:unpack \
    "-Dartifact=com.android.tools.build:aapt2:9.4.1-15978811:jar:$1" \
    "-DoutputDirectory=$work/files/$bin" "-DmarkersDirectory=$work/markers"
  chmod +x "$work/files/$bin/aapt2"
}

if [ ! -d "$prefix" ]; then
  echo "Installing aapt2 into $prefix (needed once)"
  mkdir -p "$(dirname "$prefix")"
  work=$(mktemp -d "$prefix.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  if [ "$(uname -s)" = Darwin ]; then
    from_google osx
  elif command -v apt-get >/dev/null; then
    from_debian
  elif [ "$(uname -m)" = x86_64 ]; then
    from_google linux
  else
    echo "Put aapt2 on the PATH, or build without the app (-DskipApk)." >&2
    exit 1
  fi
  [ -d "$prefix" ] || mv "$work/files" "$prefix"
fi

libraries=$prefix/usr/lib/$(uname -m)-linux-gnu
LD_LIBRARY_PATH=$libraries:$libraries/android:$prefix/usr/lib/p7zip "$prefix/$bin/aapt2" "$@"
