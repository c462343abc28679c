/* RP2350. The boot ROM looks for the start block in the first 4 KiB of the flash. */
MEMORY { FLASH : ORIGIN = 0x10000000, LENGTH = 4096K }
_chip_ram_size = 512K;
_stack_size = 8K;

SECTIONS {
    .start_block : ALIGN(4) { KEEP(*(.start_block)); } > FLASH
} INSERT AFTER .vector_table;
_stext = ALIGN(ADDR(.start_block) + SIZEOF(.start_block), 8);
