/* An image may hold only these addresses. A boot stage may lie before FLASH, in its first 4 KiB. */
_flash_start = ORIGIN(FLASH) - ORIGIN(FLASH) % 4K;
_flash_end = ORIGIN(FLASH) + LENGTH(FLASH);
