#!/bin/sh
# Writes the PNGs from duelist.svg. Needs rsvg-convert (Debian: librsvg2-bin).
set -eu
cd "$(dirname "$0")"
style=$(mktemp --suffix=.css)
trap 'rm -f "$style"' EXIT

render() {
  echo "$2" >"$style"
  rsvg-convert --stylesheet "$style" duelist.svg --output "$1"
}

alone() {
  echo ".layer { display: none } #$1 { display: inline }"
}

mkdir -p behind
mask=
for layer in tail cape arm_far leg_far leg_near sword torso plume head forearm arm_near; do
  mask="$mask #$layer { filter: url(#mask-$layer) }"
  [ $layer = arm_near ] || render behind/$layer.png "$(alone $layer)"
done
render duelist.png "svg {}"
render mask.png "$mask"
render wince.png "$(alone head) #smirk { display: none } #wince { display: inline }"
