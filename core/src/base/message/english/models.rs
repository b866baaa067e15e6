//! Models and their files.

finding_codes! {
    MODEL_ARCHITECTURE_UNKNOWN = "model_architecture_unknown",
    MODEL_KEYS_UNREAD = "model_keys_unread",
    MODEL_COUNT_DIFFERS = "model_count_differs",
    MODEL_SHAPE_ASSUMED = "model_shape_assumed",
}

messages! {
    million_parameters(count: Number) = "{count}M";
    billion_parameters(count: Number) = "{count}B";
    trillion_parameters(count: Number) = "{count}T";
    model_of_size(parameters: Phrase) = "{parameters} model";

    model_count_differs(key: Key, stated: Phrase, actual: Phrase) =
        "The model's {key} is given as {stated}, but its layers add up to {actual}. The plan uses the layers.";
    correct_model_shape(key: Key) = "Correct the layers' sizes, or leave {key} out.";
    model_shape_assumed(parameters: Phrase, layers: Count, hidden: Count) =
        "Only the model's size is given ({parameters}), so it is taken to have Llama's proportions: {layers} layers, \
         {hidden} wide.";
    use_preset_or_config() = "Use a preset, or the model's own config.json, especially if it has experts.";
    model_unknown(id: Text, remedy: Phrase) = "\"{id}\" is not a preset or a count such as \"70B\"; {remedy}";
    model_count_out_of_range() = "this count is out of range; give one from \"10M\" to \"100T\", such as \"70B\"";
    model_too_large(parameters: Number) =
        "this shape has {parameters} parameters, over the limit of 1e15; check its sizes";
    model_size_missing() = "missing; give at least {@layers} and {@hidden}, or a {@base} such as \"llama-3.1-70b\"";
    expert_width_missing() = "missing; give the width of one expert";
    experts_per_token_missing() = "missing; give how many experts a token goes to";
    model_key_has_no_effect(needed: Key) = "has no effect without {needed}; add that too";

    config_key_missing() = "missing from this file; give the whole config.json of a language model, or add the key";
    config_value_not_whole() = "must be one whole number from 0 to 16,777,216; correct the file";
    config_has_too_many_layers(limit: Count) = "is more than the limit of {limit}; correct the file";
    config_not_decoder_only() = "only decoder-only models can be read; give a count such as \"11B\" instead";
    config_lacks_model_type(mlp: Phrase, embeddings: Phrase) =
        "The file has no model_type, so it was read as a standard decoder with {mlp} and {embeddings}.";
    config_architecture_unknown(name: Text, mlp: Phrase, embeddings: Phrase) =
        "The architecture \"{name}\" is unknown, so it was read as a standard decoder with {mlp} and {embeddings}.";
    gated_mlp() = "a gated MLP";
    plain_mlp() = "a plain MLP";
    tied_embeddings() = "tied embeddings";
    separate_embeddings() = "separate embeddings";
    config_keys_unread(keys: List<Text>, parameters: Phrase) =
        "{keys*, | and } {keys?was|were} not read, and may change the model's size or its cache. \
         Without {keys?it|them} the model has {parameters} parameters.";
    compare_with_model_card() = "Compare parameters with the model card, and correct the model's keys if they differ.";
}
