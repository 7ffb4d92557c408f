"""The app served to browsers: on this computer alone, or to a table over Wi-Fi."""
