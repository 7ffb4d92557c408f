"""What every screen runs in: the page, navigation, actions and the device."""
