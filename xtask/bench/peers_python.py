"""The peers that run in this process."""

import importlib.metadata
import json
import re

import numpy as np
from peer_run import Data, Figures, Run, Unsupported

HISTOGRAM_CACHE_MB = 256  # larger caches measured slower


def sklearn_tree(data: Data, run: Run) -> Figures:
    import sklearn
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    run.note_ordinal(data)
    with run.timed("layout"):
        x = data.matrix("F")
    model = (DecisionTreeClassifier if data.classes else DecisionTreeRegressor)(max_depth=run.depth, random_state=0)
    with run.timed("fit"):
        model.fit(x, data.y)
    x = np.ascontiguousarray(x)
    with run.timed("predict"):
        predicted = model.predict(x)
    leaves, depth = int(model.get_n_leaves()), int(model.get_depth())
    return {
        "version": sklearn.__version__,
        "exact": True,
        "leaves": leaves,
        "depth": depth,
        "train": data.score(predicted),
    }


def onedal(data: Data, run: Run, mode: str) -> Figures:
    """A forest of one tree: all rows, all features. "allbins" gives every distinct value a bin."""
    import daal4py

    daal4py.daalinit(run.threads)
    run.note_ordinal(data)
    with run.timed("layout"):
        x = data.matrix("C")
        y = data.y.astype(np.float32).reshape(-1, 1)
        for j in np.flatnonzero(np.isnan(x).any(axis=0)):
            missing = np.isnan(x[:, j])
            x[missing, j] = x[~missing, j].min(initial=0) - 1
            if "missing as lowest value" not in run.notes:
                run.notes.append("missing as lowest value")
    options = {
        "fptype": "float",
        "method": "defaultDense" if mode == "dense" else "hist",
        "nTrees": 1,
        "bootstrap": False,
        "featuresPerNode": data.p,
        "maxTreeDepth": run.depth or 0,
        "minObservationsInLeafNode": 1,
        "maxBins": max(data.n, 2) if mode == "allbins" else 256,
        "minBinSize": 1,
    }
    if data.classes:
        trainer = daal4py.decision_forest_classification_training(data.classes, **options)
        predictor = daal4py.decision_forest_classification_prediction(data.classes, fptype="float")
    else:
        trainer = daal4py.decision_forest_regression_training(**options)
        predictor = daal4py.decision_forest_regression_prediction(fptype="float")
    with run.timed("fit"):
        model = trainer.compute(x, y).model
    with run.timed("predict"):
        predicted = predictor.compute(x, model).prediction
    tree = daal4py.getTreeState(model, 0, data.classes or 1)
    return {
        "version": importlib.metadata.version("scikit-learn-intelex"),
        "exact": mode != "hist",
        "leaves": int(tree.leaf_count),
        "depth": int(tree.max_depth),
        "train": data.score(predicted),
    }


def ydf_cart(data: Data, run: Run, sorting: str, discretize: bool = False) -> Figures:
    import ydf

    ydf.verbose(0)
    columns, features = {}, []
    with run.timed("layout"):
        for j, (column, arity) in enumerate(zip(data.columns, data.arity, strict=True)):
            name = f"x{j}"
            if arity:  # YDF keeps 0 for unseen values and -1 for missing ones
                columns[name] = np.nan_to_num(column + 1, nan=-1).astype(np.int32)
                features.append(ydf.Column(name, ydf.Semantic.CATEGORICAL, is_already_integerized=True))
            else:
                columns[name] = column.astype(np.float32)
                semantic = ydf.Semantic.DISCRETIZED_NUMERICAL if discretize else ydf.Semantic.NUMERICAL
                features.append(ydf.Column(name, semantic))
        columns["y"] = data.y if data.classes else data.y.astype(np.float32)
    if any(np.isnan(column).any() for column in data.columns):
        run.notes.append("missing as mean or mode")
    data.columns = []
    learner = ydf.CartLearner(
        label="y",
        task=ydf.Task.CLASSIFICATION if data.classes else ydf.Task.REGRESSION,
        features=features,
        validation_ratio=0.0,
        min_examples=1,
        max_depth=run.depth + 1 if run.depth else -1,
        num_candidate_attributes=-1,
        sorting_strategy=sorting,
        num_threads=run.threads,
    )
    with run.timed("fit"):
        model = learner.train(columns)
    with run.timed("predict"):
        predicted = model.predict(columns, num_threads=run.threads)
    if data.classes:
        run.notes.append("entropy")
        best = predicted.argmax(axis=1) if predicted.ndim == 2 else (predicted > 0.5).astype(int)
        predicted = np.array([int(c) for c in model.label_classes()])[best]
    depth = re.search(r"Depth by leafs:.*?Max: (\d+)", model.describe("text"), re.DOTALL)
    return {
        "version": importlib.metadata.version("ydf"),
        "exact": not discretize,
        "leaves": (model.num_nodes() + 1) // 2,
        "depth": depth and int(depth[1]),
        "train": data.score(predicted),
    }


def xgboost_tree(data: Data, run: Run, method: str) -> Figures:
    import xgboost

    multiclass = data.classes > 2
    if multiclass and method == "exact":
        raise Unsupported("one exact tree cannot hold more than 2 classes")
    native = method == "hist" and not multiclass and any(data.arity)
    if not native:
        run.note_ordinal(data)
    with run.timed("layout"):
        x = data.matrix("C")
        y = np.eye(data.classes, dtype=np.float32)[data.y] if multiclass else data.y.astype(np.float32)
    options: Figures = {"nthread": run.threads}
    if native:
        options.update(enable_categorical=True, feature_types=["c" if k else "q" for k in data.arity])
    params = {
        "tree_method": method,
        "objective": "reg:squarederror",
        "eta": 1,
        "reg_lambda": 0,
        "min_child_weight": 0,
        "base_score": 0.0,
        "max_depth": run.depth or (0 if method == "hist" else data.n),
        "nthread": run.threads,
    }
    if method == "hist":
        node_bytes = data.p * 256 * 16 * (data.classes if multiclass else 1)
        params["max_cached_hist_node"] = max(1, (HISTOGRAM_CACHE_MB << 20) // node_bytes)
    if multiclass:
        params["multi_strategy"] = "multi_output_tree"
    with run.timed("fit"):
        matrix = xgboost.DMatrix(x, y, **options)  # measured faster than QuantileDMatrix
        model = xgboost.train(params, matrix, num_boost_round=1)
    with run.timed("predict"):
        predicted = model.inplace_predict(x)
    if data.classes:
        predicted = predicted.argmax(axis=1) if multiclass else predicted > 0.5
    tree = json.loads(model.save_raw("json"))["learner"]["gradient_booster"]["model"]["trees"][0]
    leaves, depth = shape(0, tree["left_children"], tree["right_children"])
    return {
        "version": xgboost.__version__,
        "exact": method == "exact",
        "leaves": leaves,
        "depth": depth,
        "train": data.score(predicted),
    }


def lightgbm_tree(data: Data, run: Run) -> Figures:
    import lightgbm

    if data.classes > 2:
        raise Unsupported("one tree cannot hold more than 2 classes")
    with run.timed("layout"):
        x, y = data.matrix("F"), data.y.astype(np.float32)
    most_leaves = 131_072
    params = {
        "objective": "regression",
        "learning_rate": 1,
        "max_depth": run.depth or -1,
        "num_leaves": max(2, min(2 ** (run.depth or 17), most_leaves, data.n)),
        "min_data_in_leaf": 1,
        "min_sum_hessian_in_leaf": 0,
        "min_gain_to_split": 1e-6,  # or rounding noise splits pure nodes
        "min_data_in_bin": 1,
        "min_data_per_group": 1,
        "cat_l2": 0,
        "cat_smooth": 0,
        "max_cat_threshold": 255,
        "boost_from_average": False,
        "histogram_pool_size": HISTOGRAM_CACHE_MB,
        "force_col_wise": True,
        "enable_bundle": False,
        "num_threads": run.threads,
        "verbosity": -1,
    }
    categorical = [j for j, arity in enumerate(data.arity) if arity]
    with run.timed("fit"):
        matrix = lightgbm.Dataset(x, y, categorical_feature=categorical, params=params)
        model = lightgbm.train(params, matrix, num_boost_round=1, keep_training_booster=True)
    x = np.ascontiguousarray(x)
    with run.timed("predict"):
        predicted = model.predict(x, num_threads=run.threads)
    text = model.model_to_string()
    left, right = (
        [int(v) for v in re.findall(rf"^{side}_child=(.*)$", text, re.MULTILINE)[0].split()]
        for side in ("left", "right")
    )
    leaves, depth, level = len(left) + 1, 0, [0] if left else []
    while level:  # leaves are negative
        level = [child for node in level for child in (left[node], right[node]) if child >= 0]
        depth += 1
    if leaves == most_leaves:
        run.notes.append("stopped at its limit of 131072 leaves")
    train = data.score(predicted > 0.5 if data.classes else predicted)
    return {"version": lightgbm.__version__, "exact": False, "leaves": leaves, "depth": depth, "train": train}


def shape(root: int, left: list[int], right: list[int]) -> tuple[int, int]:
    """Leaves and depth of a binary tree in which a leaf's left child is -1."""
    leaves, depth, level = 0, -1, [root]
    while level:
        inner = [node for node in level if left[node] != -1]
        leaves += len(level) - len(inner)
        level = [child for node in inner for child in (left[node], right[node])]
        depth += 1
    return leaves, depth
