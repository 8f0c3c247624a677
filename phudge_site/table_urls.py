"""Every route under a table's page. The first match wins, so any dialog by name comes last."""

from combat.autopilot import urls as autopilot
from combat.web import table_urls

urlpatterns = [*autopilot.at_the_table, *table_urls.urlpatterns]
