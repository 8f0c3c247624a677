"""The autopilot, and the forecasts and trials that it plays. Nothing else imports it."""
