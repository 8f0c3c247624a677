"""Universal VTT files (.dd2vtt, .uvtt, .df2vtt), which map makers export, as scenes."""
