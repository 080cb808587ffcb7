"""Pass uploads to the file worker, and downloads back from it, in temporary files."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile, TemporaryDirectory, TemporaryFile
from typing import IO, Annotated, NamedTuple, TypeVar

from fastapi import Depends, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError
from starlette.datastructures import FormData, UploadFile
from starlette.formparsers import MultiPartParser

from ageofciv.server.jobs.worker_pool import FileWorker
from ageofciv.server.workshop.live.packs import PackService
from ageofciv.server.workshop.live.pictures import PictureService
from ageofciv.web import file_jobs
from ageofciv.web.http.context import RequestContext
from ageofciv.web.http.visitors import visitor_of

Model = TypeVar("Model", bound=BaseModel)
IN_MEMORY = 2**15  # of a request's body; the rest waits on disk, since many may wait at once
MultiPartParser.spool_max_size = IN_MEMORY


class Upload(NamedTuple):
    file: UploadFile | None
    name: str
    fields: FormData


async def _upload(request: Request) -> AsyncIterator[Upload]:
    """Read an upload's form under tight limits.

    FastAPI would keep a thousand fields of a megabyte each in memory.
    """
    async with request.form(max_files=1, max_fields=4, max_part_size=1000) as form:
        file = found if isinstance(found := form.get("file"), UploadFile) else None
        yield Upload(file, (file and file.filename) or "", form)


Uploaded = Annotated[Upload, Depends(_upload)]


async def large_json(
    request: Request, context: RequestContext, packs: PackService, model: type[Model]
) -> Model:
    """Read a body in the visitor's turn, since parsing a large one would stop the event loop."""

    def parsed() -> Model:
        body.seek(0)
        try:
            return model.model_validate_json(body.read())
        except ValidationError as error:
            raise RequestValidationError(error.errors()) from None

    with SpooledTemporaryFile(IN_MEMORY) as body:
        async for chunk in request.stream():
            body.write(chunk)
        return await packs.work(visitor_of(context), parsed)


class Scratch(NamedTuple):
    file: Path
    pictures: Path  # a folder


@asynccontextmanager
async def file_turn(
    files: FileWorker, context: RequestContext, upload: UploadFile | None = None
) -> AsyncIterator[Scratch]:
    """Wait for the visitor's turn at the file worker, and lend them a place with their upload in it."""
    async with files.queue.turn(visitor_of(context)):
        with TemporaryDirectory(prefix="ageofciv-", ignore_cleanup_errors=True) as folder:
            scratch = Scratch(Path(folder, "file"), Path(folder, "pictures"))
            scratch.pictures.mkdir()
            with scratch.file.open("wb") as copy:
                if upload:
                    await asyncio.to_thread(shutil.copyfileobj, upload.file, copy)
            yield scratch


async def exported_pack(
    key: str,
    suffix: str,
    context: RequestContext,
    files: FileWorker,
    packs: PackService,
    pictures: PictureService,
    *,
    is_short: bool = False,
) -> tuple[str, IO[bytes]]:
    """Return the name of a pack's download, and a temporary file that the caller must close."""
    async with file_turn(files, context) as scratch:
        text = await packs.text(key)
        await pictures.copy_to(scratch.pictures, text)
        arguments = (text, scratch.pictures, suffix, context.language, is_short, scratch.file)
        name = await files.run_now(file_jobs.write_pack, *arguments)
        kept = TemporaryFile()  # noqa: SIM115
        with scratch.file.open("rb") as written:
            await asyncio.to_thread(shutil.copyfileobj, written, kept)
    kept.seek(0)
    return name, kept


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    """Read a file for a response and close it, so that a slow reader holds no memory."""
    with file:
        file.seek(0)
        yield from iter(partial(file.read, 2**16), b"")
