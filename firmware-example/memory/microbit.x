/* nRF51822-QFAA */
MEMORY { FLASH : ORIGIN = 0x00000000, LENGTH = 256K }
_chip_ram_size = 16K;
_stack_size = 3K;
