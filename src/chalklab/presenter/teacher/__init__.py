"""The teacher's dialogs: setting a lab, handing out its links, and marking it."""
