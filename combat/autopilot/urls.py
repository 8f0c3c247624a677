"""The autopilot's routes, which the site adds to the web package's."""

from django.urls import path

from combat.autopilot import orders_dialog
from combat.autopilot.forecast import api
from combat.autopilot.forecast import views as forecast
from combat.autopilot.trial import views as trial
from combat.web.dialogs.view import as_view

at_the_front = [path("try", trial.begin, name="try")]
at_the_table = [
    path("dialog/autopilot", as_view(orders_dialog.dialog), name="autopilot-dialog"),
    path("dialog/forecast", as_view(forecast.dialog), name="forecast-dialog"),
    path("forecast", forecast.progress, name="forecast"),
    path("change-seat", trial.change_seat, name="change-seat"),
    path("dialog/friend", as_view(trial.invite), name="invite-friend"),
]
api_router = api.router
