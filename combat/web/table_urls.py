"""The routes under a table's page. Templates reverse them with `table_url`."""

from django.urls import path

from combat.web import (
    action_preview,
    dialogs,
    latest_action,
    manage_seats,
    manifest,
    new_scene,
    pictures,
    portraits,
    push_subscriptions,
    rules_page,
    scene_view,
    table_page,
    thumbnails,
)
from combat.web.exchange import rulesets
from combat.web.exchange import urls as exchange
from combat.web.journal import urls as journal
from combat.web.powers import urls as powers

urlpatterns = [
    path("", table_page.table_page, name="page"),
    path("poll", table_page.poll, name="poll"),
    path("missed", table_page.missed, name="missed"),
    path("command", table_page.command, name="command"),
    path("preview", table_page.preview, name="preview"),
    path("action-preview", action_preview.action_preview, name="action-preview"),
    path("scene-view", scene_view.scene_view, name="scene-view"),
    path("earlier", table_page.earlier, name="earlier"),
    path("latest-action", latest_action.latest_action, name="latest-action"),
    path("rules", rules_page.campaign_rules, name="campaign-rules"),
    *rulesets.urlpatterns,
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("dialog/<slug:name>", dialogs.dialog, name="dialog"),
    path("part/<slug:name>", dialogs.part, name="part"),
    path("speaker", dialogs.speaker, name="speaker"),
    *pictures.urlpatterns,
    path("new-scene-picture", new_scene.new_scene, name="new-scene"),
    *portraits.urlpatterns,
    *push_subscriptions.urlpatterns,
    *powers.urlpatterns,
    *journal.urlpatterns,
    path("thumbnail/<slug:slug>", thumbnails.thumbnail, name="thumbnail"),
    *exchange.at_the_table,
    path("manage/<slug:action>", manage_seats.manage, name="manage"),
]
