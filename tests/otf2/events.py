"""Prints each event of an OTF2 archive as [group, location, kind, name, category, time]."""

import json
import sys

import otf2

with otf2.reader.open(sys.argv[1]) as trace:
    for location, event in trace.events:
        kind = type(event).__name__
        name = event.region.name
        attributes = {key.name: value for key, value in (event.attributes or {}).items()}
        place = [location.group.name, location.name]
        print(json.dumps([*place, kind, name, attributes.get("category"), event.time]))
