"""Uploading and serving pictures."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
