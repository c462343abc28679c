/* The upper part of the flash is left free for a program's input. */
MEMORY {
    FLASH : ORIGIN = 0x00000000, LENGTH = 80K
    RAM : ORIGIN = 0x20000000, LENGTH = 128K
}
_flash_start = ORIGIN(FLASH);
_flash_end = ORIGIN(FLASH) + LENGTH(FLASH);
