"""Which objects a set of attributes cannot tell apart, and the kernels that find out."""
