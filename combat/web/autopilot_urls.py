"""The autopilot's routes, which the site adds to the web package's."""

from django.urls import path

from combat.web import forecasting, trying

at_the_front = [path("try", trying.begin, name="try")]
at_the_table = [
    path("forecast", forecasting.fragment, name="forecast"),
    path("change-seat", trying.change_seat, name="change-seat"),
    path("dialog/friend", trying.invite, name="invite-friend"),
]
api_router = forecasting.router
