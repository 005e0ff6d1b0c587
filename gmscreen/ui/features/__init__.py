"""What the first panels and menus add to the frame. A larger feature mounts itself."""
