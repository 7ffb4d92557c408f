"""Names, dates, currency and numbers, as people type and read them."""
