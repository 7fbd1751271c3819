# Cross-compiles for AArch64 and runs the results under qemu-user. ARM64_LIBRARIES, from the
# environment, is the folder where the arm64 packages of the libraries are unpacked.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)

set(libraries $ENV{ARM64_LIBRARIES}/usr/lib/aarch64-linux-gnu)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu
                                  -E LD_LIBRARY_PATH=${libraries})
set(CMAKE_C_FLAGS_INIT "-isystem $ENV{ARM64_LIBRARIES}/usr/include/aarch64-linux-gnu")
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,-rpath-link,${libraries})
set(CSV_INCLUDE_DIR $ENV{ARM64_LIBRARIES}/usr/include CACHE PATH "")
set(CSV_LIBRARY ${libraries}/libcsv.so CACHE FILEPATH "")
set(ENV{PKG_CONFIG_LIBDIR} ${libraries}/pkgconfig)
set(ENV{PKG_CONFIG_SYSROOT_DIR} $ENV{ARM64_LIBRARIES})
