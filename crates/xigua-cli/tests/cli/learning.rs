//! `train`, `explain`, `compare` and `inspect`.

use crate::scratch::Scratch;

/// Two noisy features, whose unpruned tree has hundreds of leaves.
fn noisy_table(rows: u64) -> String {
    let row = |at: u64| {
        format!("{},{},{}\n", at * 7919 % 1009, at * 104_729 % 997, ["a", "b"][(at * at % 1013 % 2) as usize])
    };
    "x,y,class\n".to_owned() + &(0..rows).map(row).collect::<String>()
}

#[test]
fn the_workbook_gives_the_tree_of_figure_4_8() {
    let dict = "{'纹理': {'清晰': {'密度': {'≤ 0.3815': '否', '> 0.3815': '是'}}, \
                '稍糊': {'触感': {'硬滑': '否', '软粘': '是'}}, '模糊': '否'}}\n";
    let run = Scratch::new().run("train datasets/watermelon-3.0.xlsx --algorithm id3 --format dict");
    assert_eq!(run.stdout, dict);
    assert_eq!(run.stderr.lines().filter(|line| line.starts_with("note: ") && line.contains("编号")).count(), 1);
}

#[test]
fn training_accuracy_does_not_pass_for_real_accuracy() {
    let scratch = Scratch::new();
    scratch.write("noise.csv", noisy_table(600));
    let text = scratch.ok("train noise.csv --algorithm id3");
    assert!(text.contains("100% on the 600 rows that it learned from") && text.contains("not measured"), "{text}");
    let json = scratch.json("train noise.csv --algorithm id3 --folds 5");
    assert_eq!((json["rows"].as_u64(), json["train_score"].as_f64()), (Some(600), Some(1.0)));
    assert!(json["cross_validation"]["score"].as_f64().unwrap() < 0.7);
    assert!(json["seconds"]["read"].is_f64() && json["seconds"]["fit"].is_f64());
}

#[test]
fn a_large_tree_is_folded_unless_a_format_is_asked_for() {
    let scratch = Scratch::new();
    scratch.write("noise.csv", noisy_table(2000));
    let folded = scratch.ok("train noise.csv --algorithm id3");
    assert!(folded.lines().count() < 170 && folded.contains("not shown"));
    assert!(scratch.ok("train noise.csv --algorithm id3 --format text").lines().count() > 500);
}

#[test]
fn the_model_is_the_same_for_any_number_of_threads() {
    let scratch = Scratch::new();
    scratch.write("noise.csv", noisy_table(5000));
    let models = [1, 2, 7].map(|threads| {
        scratch.ok(&format!("train noise.csv --algorithm cart --alpha 0.0003 --threads {threads} -o model.json"));
        scratch.read("model.json")
    });
    assert!(models[0].lines().count() > 100 && models.iter().all(|model| *model == models[0]));
}

#[test]
fn the_command_that_compare_ends_with_trains_its_winner() {
    let scratch = Scratch::new();
    scratch.write("it's mine.csv", scratch.read("datasets/loan.csv"));
    let args = "compare \"it's mine.csv\" --target 有工作 --ignore 年龄,类别 --case-sensitive --folds 3";
    let json = scratch.json(args);
    let command = json["command"].as_str().unwrap();
    assert_eq!(scratch.ok(args).lines().last(), Some(command));
    let trained = scratch.json(&format!("{} --folds 3", command.strip_prefix("xigua ").unwrap()));
    assert_eq!(
        trained["cross_validation"]["score"],
        json["entries"][json["winner"].as_u64().unwrap() as usize]["score"]
    );
    assert!(trained["target"] == "有工作" && trained["importances"]["年龄"].is_null());
}

#[test]
fn flags_that_mean_nothing_are_usage_errors_before_any_reading() {
    let scratch = Scratch::new();
    for (flags, cause) in [
        ("--algorithm c50", "j48"),
        ("--prune none --alpha 0.1", "--alpha"),
        ("--alpha -1", "--alpha"),
        ("--holdout 2", "--holdout"),
        ("--class-weight yes", "yes=5"),
        ("--folds 1", "--folds"),
        ("--threads 0", "--threads"),
        ("--dialect spark", "--format sql"),
        ("--format python --depth 2", "--max-depth"),
        ("--show-pruned", "tree.png"),
    ] {
        scratch.fails(&format!("train absent.csv {flags}"), 2, cause);
    }
    scratch.fails("train - --validation -", 2, "stdin");
    scratch.fails("train datasets/loan.csv --criterion variance", 2, "variance");
}

#[test]
fn bad_data_is_exit_1_with_its_place() {
    let scratch = Scratch::new();
    scratch.write("ragged.csv", "a,b,c\n1,2,x\n1,2\n3,4,y\n");
    scratch.fails("train absent.csv", 1, "absent.csv");
    scratch.fails("train ragged.csv", 1, "line 3");
    scratch.fails("inspect datasets/play-tennis.csv --target plya", 1, "\"play\"");
}

#[test]
fn every_verb_can_answer_with_one_json_object() {
    let scratch = Scratch::with_model();
    for args in [
        "train datasets/loan.csv --format rules -o loan.json",
        "explain datasets/loan.csv",
        "compare datasets/loan.csv --folds 2",
        "inspect datasets/loan.csv",
        "show model.json",
        "show model.json --format sql",
        "show model.json -o tree.dot",
        "predict model.json datasets/watermelon-3.0.csv --proba --why",
        "predict model.json datasets/watermelon-3.0.csv -o rows.csv",
        "evaluate model.json datasets/watermelon-3.0.csv",
        "datasets",
        "completions zsh",
    ] {
        assert!(scratch.json(args).is_object(), "{args}");
    }
}

#[test]
fn escapes_in_the_data_never_reach_the_terminal() {
    let scratch = Scratch::new();
    scratch.write("odd.csv", "a\u{1b}[2J,b\u{1b}[2J\n".to_owned() + &"x\u{1b}[31m,p\u{1b}[1m\nz,q\n".repeat(4));
    for args in [
        "train odd.csv --header yes --folds 2 -o model.json",
        "inspect odd.csv --header yes",
        "explain odd.csv --header yes",
        "compare odd.csv --header yes --folds 2",
        "evaluate model.json odd.csv",
        "show model.json",
        "ask model.json",
    ] {
        let run = scratch.feed(args, "w\u{1b}[2J\n1\n");
        assert!(
            run.code == Some(0) && !run.stdout.contains('\u{1b}') && !run.stderr.contains('\u{1b}'),
            "{args}: {run:?}"
        );
    }
}
