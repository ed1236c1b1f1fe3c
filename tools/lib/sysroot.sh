# shellcheck shell=bash
# Defines unpack_arm_libraries.

# unpack_arm_libraries FOLDER
# Downloads Debian's arm64 builds of the libraries and unpacks them into FOLDER. apt keeps its state there too, so the
# system gets no second architecture.
unpack_arm_libraries() (
  sysroot=$1
  [[ ! -f $sysroot/.whole ]] || exit 0
  libraries=(libc6-dev libcli11-dev libdeflate-dev libfmt-dev libfribidi-dev libgif-dev libharfbuzz-dev libhwy-dev
    libisal-dev libspng-dev libstb-dev libtbb-dev libjpeg-dev libxxhash-dev libyaml-cpp-dev nlohmann-json3-dev
    liblcms2-dev libexif-dev libicu-dev libcsv-dev libpugixml-dev)
  mkdir -p "$sysroot"/apt/{lists,archives}/partial
  : >"$sysroot/apt/status"
  apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Debug::NoLocking=1
    -o APT::Sandbox::User="$(id -un)" -o Dir::State="$sysroot/apt" -o Dir::State::status="$sysroot/apt/status"
    -o Dir::Cache="$sysroot/apt")
  "${apt[@]}" update
  "${apt[@]}" install --yes --download-only --no-install-recommends "${libraries[@]}"
  for package in "$sysroot"/apt/archives/*.deb; do dpkg-deb --extract "$package" "$sysroot"; done
  # Absolute links would lead out to this machine's own libraries.
  find "$sysroot" -type l -lname '/*' -print0 | while IFS= read -r -d '' link; do
    ln -sfnr "$sysroot$(readlink "$link")" "$link"
  done
  rm -r "$sysroot/apt"
  : >"$sysroot/.whole"
)
