"""Take in files that are dropped on the desk."""

from flask import Blueprint, request

from rules.desk.asked import Asked, Changes
from rules.desk.errors import Refused
from rules.desk.intake.job import Job, News
from rules.desk.intake.manifest import LIMITS, listed_files
from rules.desk.intake.order import choices, order_of
from rules.desk.intake.upload import Upload, clear_leftovers
from rules.desk.open_edition import OpenEdition

CHANGES: Changes = {}


class Intake:
    """Each public method answers the route of its name. There is one job at a time."""

    def __init__(self, desk: OpenEdition) -> None:
        self._desk = desk
        self._job: Job | None = None
        clear_leftovers(desk.workspace.root)
        desk.closing.callback(self._stop)

    def state(self) -> News:
        return {"limits": LIMITS, "job": self._job and self._job.news()}

    def offer(self) -> News:
        """What could be done with some `files`, of which only the names and sizes are sent."""
        files = listed_files(Asked(request.get_json()))
        with self._desk.current() as desk:
            self._refuse_if_busy()
            return choices(desk, files)

    def begin(self) -> News:
        asked = Asked(request.get_json())
        files = listed_files(asked)
        with self._desk.changing() as desk:
            self._refuse_if_busy()
            order = order_of(desk, asked)
            self._job = Job(desk.root, order, Upload(desk.root, files, order.name))
            return self._job.news()

    def piece(self) -> News:
        job, values = self._named(request.args["job"]), request.args
        job.add(values.get("file", -1, int), values.get("at", -1, int), request.get_data())
        return job.news()

    def start(self) -> News:
        (job := self._named(Asked(request.get_json())["job"])).start()
        return job.news()

    def cancel(self) -> News:
        (job := self._named(Asked(request.get_json())["job"])).cancel()
        return job.news()

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()

    def _named(self, name: str) -> Job:
        if not self._job or self._job.id != name:
            raise Refused("The desk no longer has those files. Add them again.")
        return self._job

    def _refuse_if_busy(self) -> None:
        if self._job and not self._job.is_over:
            raise Refused("Other files are being taken in. Wait for them, or cancel that.")


def routes(desk: OpenEdition) -> Blueprint:
    blueprint, intake = Blueprint("intake", __name__), Intake(desk)
    blueprint.get("/intake/state")(intake.state)
    for route in (intake.offer, intake.begin, intake.piece, intake.start, intake.cancel):
        blueprint.post(f"/intake/{route.__name__}")(route)
    return blueprint
