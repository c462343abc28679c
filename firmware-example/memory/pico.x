/* RP2040. The boot ROM runs the first 256 bytes of the flash, which then start the image. */
MEMORY {
    BOOT2 : ORIGIN = 0x10000000, LENGTH = 256
    FLASH : ORIGIN = 0x10000100, LENGTH = 2048K - 256
}
_chip_ram_size = 256K;
_stack_size = 8K;

SECTIONS {
    .boot2 ORIGIN(BOOT2) : { KEEP(*(.boot2)); } > BOOT2
} INSERT BEFORE .text;
