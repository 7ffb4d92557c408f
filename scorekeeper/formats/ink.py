"""The colours of a sheet on paper or in a workbook."""

ACCENT, INK, MUTED, RULE, TINT = "#1B6A55", "#20241F", "#5C635B", "#DDD8CB", "#EAF2EE"
