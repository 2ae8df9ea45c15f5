"""Routes for the finished product."""

from typing import Literal, NamedTuple

from fastapi import APIRouter
from fastapi.responses import Response
from pydantic import Field

import attar
from attar.web.asked import written_formula
from attar.web.guard import StrictRoute
from attar.web.requests import BlendRequest, Name, Percent
from attar.web.responses import DOWNLOAD, answer, download, shape_of
from attar.web.shelves import users_shelf

router = APIRouter(route_class=StrictRoute, tags=["Products"])


class ProductRequest(BlendRequest):
    use: Name
    """A product's name, such as "eau de parfum", or an IFRA category."""
    strength: Percent | None = None
    """The formula's percent of the product by weight. Null is a named product's usual strength."""
    aromatic: bool = False
    """Whether `strength` is of aromatic material, without any solvent."""
    size: Name | None = None
    """A volume or a weight, such as "30ml" or "200g"."""
    carrier_price: float | None = Field(None, ge=0)
    """Per gram of the alcohol or base."""
    title: str = Field("", max_length=2_000)
    """The formula's name."""


class ReportRequest(ProductRequest):
    format: Literal["html", "csv", "tsv", "xlsx", "json"] = "html"


class Products(NamedTuple):
    """The products that `use` knows by name."""

    products: tuple[attar.ProductKind, ...] = attar.PRODUCT_KINDS


def _made(request: ProductRequest) -> attar.FinishedProduct:
    return attar.product(
        written_formula(request, request.title.strip()),
        shelf=users_shelf(request.shelf),
        **request.model_dump(include={"use", "strength", "aromatic", "size", "carrier_price"}),
    )


@router.post("/product", response_model=shape_of(attar.FinishedProduct))
def product(request: ProductRequest) -> Response:
    """A formula made up as a product: what `attar product --json` prints."""
    return answer(_made(request))


@router.post("/product/file", **DOWNLOAD)
def product_file(request: ReportRequest) -> Response:
    """The product's report as a file."""
    name = f"product.{request.format}"
    return download(name, _made(request).as_bytes(name))


@router.get("/products", response_model=shape_of(Products))
def products() -> Response:
    """The products known by name: what `attar products --json` prints."""
    return answer(Products())
