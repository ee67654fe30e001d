"""Compiles the engines to WebAssembly, from the kernels that Numba compiles on a desktop."""
