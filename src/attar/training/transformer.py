"""A scikit-learn transformer from molecules to embeddings or predicted profiles."""

from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from attar.api.embedding import embed
from attar.api.predicting import predict
from attar.models.loading import load_model
from attar.screening.inputs import as_text
from attar.screening.rows import embedding_width
from attar.support.numeric import Floats


class OdourTransformer(TransformerMixin, BaseEstimator):
    """Molecules in, numbers out, for a pipeline: `make_pipeline(OdourTransformer(), Ridge())`.

    `model` is as for `attar.predict`, and `output` is "embedding" or "profile". The input is a
    sequence of molecules, or a table whose every column holds molecules; their numbers then stand
    side by side. A cell that is no molecule gives NaN. Fitting learns nothing from the data.
    """

    def __init__(
        self, model: str | Path = "default", output: Literal["embedding", "profile"] = "embedding"
    ) -> None:
        self.model = model
        self.output = output

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.allow_nan = True
        tags.transformer_tags.preserves_dtype = []
        return tags

    def _cells(self, X: Any, reset: bool) -> Any:
        if not hasattr(X, "columns") and (flat := np.asarray(X)).ndim == 1:
            # Numbers in one dimension are a mistake, which scikit-learn's own message explains.
            X = flat[:, None] if flat.dtype.kind in "OUT" else X
        elif hasattr(X, "to_pandas") and hasattr(X, "rows"):
            validate_data(self, X, reset=reset, skip_check_array=True)
            return np.array(X.rows(), object)  # Polars gives no array of molecules otherwise
        return validate_data(self, X, reset=reset, dtype=None, ensure_all_finite=False)

    def fit(self, X: Any, y: Any = None) -> Self:
        """Check the settings, and note the columns of `X`."""
        if self.output not in ("embedding", "profile"):
            raise ValueError(f"output must be 'embedding' or 'profile', not {self.output!r}.")
        self._cells(X, reset=True)
        model = load_model(self.model)
        self.labels_ = (
            [f"e{at}" for at in range(embedding_width(model))]
            if self.output == "embedding"
            else list(model.labels)
        )
        return self

    def transform(self, X: Any) -> Floats:
        """The numbers of each row of `X`: (rows, columns × numbers a molecule)."""
        check_is_fitted(self)
        cells = self._cells(X, reset=False)
        texts, places = np.unique([as_text(cell) for cell in cells.flat], return_inverse=True)
        run = embed if self.output == "embedding" else predict
        return run(texts.tolist(), self.model).to_numpy()[places].reshape(len(cells), -1)

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        """`e0`, `e1`, … or the labels; after each column's name, if there are several columns."""
        check_is_fitted(self)
        columns = getattr(self, "feature_names_in_", None)
        if input_features is not None:
            if len(input_features) != self.n_features_in_:
                raise ValueError(
                    f"input_features should have length equal to {self.n_features_in_}."
                )
            if columns is not None and not np.array_equal(columns, input_features):
                raise ValueError("input_features is not equal to feature_names_in_.")
            columns = input_features
        elif columns is None:
            columns = [f"x{at}" for at in range(self.n_features_in_)]
        prefixes = [f"{name}_" for name in columns] if len(columns) > 1 else [""]
        return np.array([prefix + label for prefix in prefixes for label in self.labels_], object)
