from django.urls import path

from combat.web.dialogs.view import as_view
from combat.web.journal import contents, editing, files, reading

urlpatterns = [
    path("journal/shelves", as_view(contents.shelves), name="journal-shelves"),
    path("journal/handout", as_view(reading.full_screen), name="handout"),
    path("journal/links", as_view(editing.link_choices), name="journal-links"),
    path("journal/words", editing.words, name="journal-words"),
    path("journal/save", editing.save, name="journal-save"),
    path("journal/add-picture", editing.add_picture, name="journal-add-picture"),
    path("journal/picture/<slug:page>/<slug:slug>", files.picture, name="journal-picture"),
    path("journal/page.md", files.markdown, name="journal-markdown"),
    path("journal.zip", files.archive, name="journal-archive"),
]
