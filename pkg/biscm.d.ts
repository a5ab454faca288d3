/* tslint:disable */
/* eslint-disable */

/** A file to read. Equal keys mean the same file. */
export interface Upload { key: number; name: string; data: Blob | Uint8Array }


export interface Workers {
    readonly size: number;
    emit(event: RunEvent): void;
    start(blocks: number, name?: string, task?: Uint8Array): void;
    turn(): Promise<[block: number, output?: Uint8Array]>;
}

/**
 * A column of the file.
 */
export interface PreviewColumn {
    /**
     * Its name in the header, or else "column 3".
     */
    name: string;
    /**
     * The text that picks this column in the settings.
     */
    reference: string;
    /**
     * Its use.
     */
    role: Role;
}

/**
 * A distinct value of the rating columns.
 */
export interface PreviewValue {
    /**
     * Its commonest spelling.
     */
    text: string;
    /**
     * How often it occurs, repeats included.
     */
    count: number;
    /**
     * Whether it means no rating.
     */
    missing: boolean;
    /**
     * The value that it is merged into.
     */
    merged: string | null;
}

/**
 * A distribution on consecutive whole numbers.
 */
export interface Distribution {
    /**
     * The number that the first probability belongs to.
     */
    first: number;
    /**
     * The probabilities, without the negligible ones at either end.
     */
    probabilities: number[];
}

/**
 * A file that describes an analysis.
 */
export type Export = "edges" | "opposed" | "nodes" | "others" | "communities" | "profiles" | "multipliers" | "probabilities" | "graphml" | "gexf" | "methods" | "summary" | "settings";

/**
 * A finished analysis.
 */
export interface Result {
    summary: Summary;
    receipt: Receipt;
    graph: Graph;
    /**
     * False only in a page that was saved without the ratings.
     */
    has_ratings: boolean;
    /**
     * The heatmaps that such a page holds.
     */
    group_heatmaps: GroupHeatmaps | null;
    /**
     * Those that it never holds.
     */
    private_heatmaps: Quantity[];
    /**
     * The smallest group of people on whom it gives totals.
     */
    fewest_people: number;
    /**
     * The wording of every null model.
     */
    models: ModelWording[];
}

/**
 * A level of the scale.
 */
export interface PreviewLevel {
    /**
     * Its name.
     */
    name: string;
    /**
     * Its ratings.
     */
    count: number;
    /**
     * Its default sign: -1, 0 or 1.
     */
    sign: number;
}

/**
 * A node, as the user knows it.
 */
export interface Named {
    /**
     * Its position in its layer.
     */
    node: number;
    /**
     * Its id in the file.
     */
    id: string;
    /**
     * Its name or, without one, its id.
     */
    label: string;
}

/**
 * A null model, named by what it keeps on average.
 */
export type ModelKind = "biscm" | "taste" | "weighted" | "partial-items" | "partial-users" | "random" | "bicm";

/**
 * A part of a heatmap, cut into blocks to average over. Rows are items.
 */
export interface TileRequest {
    quantity: Quantity;
    order: HeatmapOrder;
    /**
     * The place at which each block starts, and the one after the last block.
     */
    items: number[];
    users: number[];
}

/**
 * A remark on a result, with changes of settings that would act on it.
 */
export interface Advice {
    /**
     * The remark.
     */
    message: string;
    /**
     * The changes, the likeliest to help first.
     */
    choices: Choice[];
}

/**
 * A result in brief. With its settings, it is enough to repeat the run.
 */
export interface Summary {
    /**
     * The settings.
     */
    settings: Settings;
    /**
     * The method in use.
     */
    method: Method;
    /**
     * What a link answers.
     */
    question: Question;
    /**
     * The test's null model.
     */
    model: ModelKind;
    /**
     * The model of heatmaps, the model check, predictions and samples.
     */
    cell_model: ModelKind;
    /**
     * Which links make the communities.
     */
    group: Grouping;
    /**
     * Each step of reading the file that changed the data, as a sentence.
     */
    preparation: string[];
    /**
     * The users with a rating.
     */
    users: number;
    /**
     * The items with a rating.
     */
    items: number;
    /**
     * The ratings.
     */
    ratings: number;
    /**
     * The levels, lowest first.
     */
    levels: string[];
    /**
     * The levels that the cell model tells apart.
     */
    model_levels: string[];
    /**
     * The levels as a test of opinion scores them, lowest first. Any other counts there as no rating.
     */
    steps: string[];
    /**
     * Whether the levels have an order.
     */
    ordered: boolean;
    /**
     * The positive levels in use.
     */
    positive: string[];
    /**
     * The negative levels in use.
     */
    negative: string[];
    /**
     * The link rule in use.
     */
    link: LinkRule;
    /**
     * Whether opposed links can be found beside these.
     */
    can_oppose: boolean;
    /**
     * The logarithm of the network's probability under the model.
     */
    log_likelihood: number;
    /**
     * The largest relative error in a total that the model keeps.
     */
    max_residual: number;
    /**
     * The pairs tested.
     */
    tests: number;
    /**
     * The validated links.
     */
    edges: number;
    /**
     * The opposed links, if they were sought.
     */
    opposed: number | null;
    /**
     * The communities.
     */
    communities: number;
    /**
     * Their weighted modularity at resolution 1, unless there is no link.
     */
    modularity: number | null;
    /**
     * What a link means, in plain words.
     */
    meaning: string;
    /**
     * What to try next.
     */
    advice: Advice[];
}

/**
 * A stage of the work.
 */
export type Stage = "read" | "fit" | "screen" | "test" | "communities" | "profile" | "resample" | "layout" | "check" | "predict" | "write";

/**
 * A value that is unusually common in a community.
 */
export interface Enriched {
    /**
     * The attribute's name.
     */
    attribute: string;
    /**
     * Its value.
     */
    value: string;
    /**
     * The members that have it.
     */
    count: number;
    /**
     * How many would in a random group of the same size.
     */
    expected: number;
    /**
     * The hypergeometric p-value, adjusted by Benjamini-Hochberg.
     */
    q_value: number;
}

/**
 * An attribute of the nodes.
 */
export interface Colouring {
    name: string;
    values: string[];
    /**
     * Each value as a number if this is a measurement, and otherwise empty.
     */
    numbers: Raw<Float64Array>;
    /**
     * Node `n` has the values at `held[starts[n]..starts[n + 1]]`.
     */
    starts: Raw<Uint32Array>;
    held: Raw<Uint32Array>;
}

/**
 * As much as was understood of a file.
 */
export interface Preview {
    /**
     * The workbook's sheets, or the archive's files.
     */
    sheets: string[];
    /**
     * The one in use.
     */
    sheet: string | null;
    /**
     * The line that names the columns, or 0.
     */
    header: number;
    /**
     * Long, wide or lists.
     */
    layout: Layout;
    /**
     * Whether the rows of a wide table are items.
     */
    transposed: boolean;
    /**
     * Every column.
     */
    columns: PreviewColumn[];
    /**
     * The first rows of data.
     */
    rows: string[][];
    /**
     * The distinct values, in order. Of very many, only the commonest.
     */
    values: PreviewValue[];
    /**
     * How many distinct values there are.
     */
    distinct: number;
    /**
     * Whether most values are numbers, which can be cut into bins.
     */
    numeric: boolean;
    /**
     * The levels, lowest first. Empty unless the file was read.
     */
    levels: PreviewLevel[];
    /**
     * Whether they have an order.
     */
    ordered: boolean;
    /**
     * The receipt, if the file was read.
     */
    receipt: Receipt | null;
    /**
     * Why it was not.
     */
    problem: Problem | null;
}

/**
 * Both are empty unless there are two communities of users.
 */
export interface Contrasts {
    consensus: Contrast[];
    dividing: Contrast[];
}

/**
 * How a file was read.
 *
 * `rows = heading + blank + filtered + data`. A long table has one entry to a data row, and a
 * wide table one for each of its rating columns, and a list one for each item.
 * Entries are `kept`, `missing` or `repeated`.
 */
export interface Receipt {
    /**
     * The file's form in words, such as "comma-separated UTF-8 text".
     */
    format: string;
    /**
     * How the file was read, in one line.
     */
    headline: string;
    /**
     * Long, wide or lists.
     */
    layout: Layout;
    /**
     * Where the users, items and ratings came from, and which columns were left out.
     */
    columns: string[];
    /**
     * All rows.
     */
    rows: number;
    /**
     * Header, title, comment and footer rows.
     */
    heading: number;
    /**
     * Rows with nothing in them.
     */
    blank: number;
    /**
     * Rows that a condition left out.
     */
    filtered: number;
    /**
     * The other rows.
     */
    data: number;
    /**
     * The ratings of the network.
     */
    kept: number;
    /**
     * Entries with no rating, or no id.
     */
    missing: number;
    /**
     * Entries that another rating of the same pair stands for.
     */
    repeated: number;
    /**
     * Anything else that the user should know, as sentences.
     */
    notes: string[];
    /**
     * Every step that changed the data, as sentences for a methods section.
     */
    steps: string[];
    /**
     * How a names file was matched to the ids.
     */
    names: NamesMatch | null;
}

/**
 * How a heatmap's axes are ordered.
 */
export type HeatmapOrder = "activity" | "community";

/**
 * How a names file was matched.
 */
export interface NamesMatch {
    /**
     * The match in words.
     */
    sentence: string;
    /**
     * The layer that was named.
     */
    layer: Layer;
    /**
     * How many of its nodes the file has.
     */
    matched: number;
    /**
     * How many nodes it has.
     */
    nodes: number;
    /**
     * The file's columns, as the settings refer to them.
     */
    columns: string[];
    /**
     * The position of the ids among them.
     */
    id: number;
    /**
     * The position of the names.
     */
    name: number | null;
}

/**
 * How the ratings are laid out.
 */
export type Layout = "long" | "wide" | "lists";

/**
 * How to allow for the number of pairs tested.
 */
export type Correction = "bh" | "by" | "holm" | "bonferroni" | "none";

/**
 * How to maximise modularity.
 */
export type Algorithm = "leiden" | "louvain";

/**
 * How to read a date such as 01/02/2026.
 */
export type DateOrder = "dmy" | "mdy";

/**
 * How to read a file.
 *
 * A column is given by its name or, failing that, by its number from 1. `#3` is always a number.
 */
export interface ImportSettings {
    /**
     * The sheet of a workbook, or the file in a zip archive.
     */
    sheet?: string | null;
    /**
     * The line that names the columns, or 0 if none does.
     */
    header?: number | null;
    /**
     * Long, wide or lists.
     */
    layout?: Layout | null;
    /**
     * The columns that form a user's id. `none` numbers the rows.
     */
    user?: string[];
    /**
     * The columns that form an item's id. In a wide table, this makes the rows the items.
     */
    item?: string[];
    /**
     * A long table's rating column, or `none`.
     */
    rating?: string | null;
    /**
     * The column that dates each rating, or `none`.
     */
    time?: string | null;
    /**
     * The columns of a wide table's ratings, or of lists, by position, as in `2-17`, `7-` or `2,4-6`.
     */
    columns?: string | null;
    /**
     * Conditions such as `COLUMN=VALUE` and `COLUMN<VALUE`. A row must meet all, but only one of
     * the `=` on each column.
     */
    where?: string[];
    /**
     * What a blank id means.
     */
    blank_ids?: BlankIds | null;
    /**
     * Further values that mean no rating.
     */
    missing?: string[];
    /**
     * Pairs of a value and the value that it counts as.
     */
    merge?: [string, string][];
    /**
     * The levels, lowest first.
     */
    order?: string[];
    /**
     * Takes the values as categories in no order, whatever they look like.
     */
    categories?: boolean;
    /**
     * Cuts numbers into this many levels of about equal size.
     */
    bins?: number | null;
    /**
     * Which of a pair's ratings stands.
     */
    repeats?: Repeats | null;
    /**
     * How to read dates.
     */
    dates?: DateOrder | null;
    /**
     * Takes the values as counts.
     */
    counts?: Counts | null;
    /**
     * How to read a number such as 1,250.
     */
    decimal?: Decimal | null;
    /**
     * Runs the likeliest reading of the file even if a check speaks against it.
     */
    unchecked?: boolean;
    /**
     * The sheet of the names file.
     */
    labels_sheet?: string | null;
    /**
     * Its column of ids.
     */
    labels_id?: string | null;
    /**
     * Its column of names, or `none`.
     */
    labels_name?: string | null;
    /**
     * The layer that it names.
     */
    labels_layer?: Layer | null;
}

/**
 * How well each model reproduces a network.
 */
export interface ModelCheck {
    /**
     * The layer whose nodes are measured.
     */
    layer: Layer;
    /**
     * Counts by level under the chosen model.
     */
    counts: LevelCounts[];
    /**
     * The motifs against degree.
     */
    statistics: Statistic[];
    /**
     * The models that suit the data, by rising AIC.
     */
    models: ModelScore[];
    /**
     * What the ranking means, in plain words.
     */
    verdict: string;
    /**
     * Why there are no motifs.
     */
    note: string | null;
}

/**
 * How well one model describes the network.
 */
export interface ModelScore {
    /**
     * The model.
     */
    model: ModelKind;
    /**
     * For each of [`MOTIFS`], the median relative error over nodes whose observed value is not zero.
     */
    errors: (number | null)[];
    /**
     * The logarithm of the observed network's probability.
     */
    log_likelihood: number;
    /**
     * The totals that the model keeps, less those that follow from the others.
     */
    parameters: number;
    /**
     * Akaike's criterion: lower is better. `bicm` and `taste` describe other data, and have none.
     */
    aic: number | null;
    /**
     * The Bayesian criterion, with each cell as one observation.
     */
    bic: number | null;
}

/**
 * News of a run.
 */
export type RunEvent = { type: "progress"; stage: Stage; done: number } | { type: "links"; count: number };

/**
 * Observed and expected counts of one level, for up to about 2,000 nodes.
 */
export interface LevelCounts {
    /**
     * The level's name.
     */
    level: string;
    /**
     * Each node's count.
     */
    observed: number[];
    /**
     * What the chosen model expects.
     */
    expected: number[];
}

/**
 * One answer to a question.
 */
export interface Choice {
    /**
     * The answer in plain words.
     */
    label: string;
    /**
     * The settings that give this answer, as a JSON merge patch (RFC 7396).
     */
    patch: Record<string, unknown>;
}

/**
 * One motif against degree.
 */
export interface Statistic {
    /**
     * One of [`MOTIFS`].
     */
    name: 'annd_pp' | 'annd_pn' | 'annd_np' | 'annd_nn' | 'checkerboards';
    /**
     * Each plotted node's ratings of the motif's first sign or, for checkerboards, of both signs.
     */
    degree: number[];
    /**
     * Its observed value.
     */
    observed: number[];
    /**
     * The models' expectations.
     */
    curves: Curve[];
}

/**
 * One of the network's two kinds of node.
 */
export type Layer = "items" | "users";

/**
 * The broad cause of an [`Error`].
 */
export type ErrorKind = "input" | "question" | "setting" | "limit" | "failure";

/**
 * The chosen layer's nodes, column by column, and their links.
 */
export interface Graph {
    ids: string[];
    labels: string[];
    /**
     * From -1 to 1, or NaN for a node that has neither a link nor a nearest community.
     */
    x: Raw<Float32Array>;
    y: Raw<Float32Array>;
    /**
     * From 1, or 0 for a node with no link.
     */
    community: Raw<Uint32Array>;
    /**
     * A member's own community, another node's inferred one, or 0.
     */
    nearest: Raw<Uint32Array>;
    /**
     * The z of an inferred community. NaN for a member, and 0 with no evidence.
     */
    evidence: Raw<Float32Array>;
    /**
     * 1, or -1 at the far end of a topic, or 0 with no nearest community.
     */
    pole: Raw<Int8Array>;
    /**
     * A member's correlation with the rest of its community, or NaN.
     */
    fit: Raw<Float32Array>;
    /**
     * Shares of the resamples, if the settings ask for any.
     */
    stability: Stability | null;
    degree: Raw<Uint32Array>;
    ratings: Raw<Uint32Array>;
    links: Links;
    communities: Community[];
    attributes: Colouring[];
    /**
     * The number of links at each alpha, as far as has been tested.
     */
    curve: CurvePoint[];
}

/**
 * The ends of a colour bar.
 */
export interface ColourRange {
    /**
     * The value of the first colour.
     */
    low: number;
    /**
     * The value of the last.
     */
    high: number;
    /**
     * Whether the values span decades, and suit a logarithmic scale.
     */
    log: boolean;
}

/**
 * The evidence for a link. A copy without the ratings has none.
 */
export interface Evidence {
    /**
     * For a count of matches, its distribution by chance.
     */
    distribution: Distribution | null;
    /**
     * For a link by correlation, the plain correlation of the steps among those who rated both.
     */
    correlation: number | null;
    /**
     * How those who rated both did: the source's level by the target's. A correlation leaves out
     * the levels that are no step.
     */
    table: number[][] | null;
}

/**
 * The links and then the opposed links, each kind strongest first, column by column.
 */
export interface Links {
    source: Raw<Uint32Array>;
    target: Raw<Uint32Array>;
    /**
     * 1, or -1 for an opposed link.
     */
    sign: Raw<Int8Array>;
    /**
     * z squared, or 1 in the paper's method.
     */
    weight: Raw<Float32Array>;
    z: Raw<Float32Array>;
    /**
     * The nodes of the other layer behind the link.
     */
    shared: Raw<Uint32Array>;
    /**
     * A number of matches or, for shared opinion in the calibrated method, a correlation.
     */
    observed: Raw<Float32Array>;
    expected: Raw<Float64Array>;
    log10_p: Raw<Float64Array>;
    log10_q: Raw<Float64Array>;
}

/**
 * The mark that starts a number's decimals. The other one parts its thousands.
 */
export type Decimal = "point" | "comma";

/**
 * The settings of one analysis. The same file and settings always give the same result.
 */
export interface Settings {
    /**
     * The version of this form.
     */
    format: number;
    /**
     * How to read the file.
     */
    import: ImportSettings;
    /**
     * The layer's nodes with fewer ratings are left out before the fit.
     */
    min_ratings: number;
    /**
     * The positive levels, unless the scale's default stands.
     */
    positive: string[] | null;
    /**
     * The negative levels, likewise.
     */
    negative: string[] | null;
    /**
     * Where p-values come from. By default calibrated, unless the model or link rule is the paper's alone.
     */
    method: Method | null;
    /**
     * The null model, unless the question settles it.
     */
    model: ModelKind | null;
    /**
     * The model of heatmaps, the model check, predictions and samples. By default `model`, or else the BiSCM.
     */
    cell_model: ModelKind | null;
    /**
     * The layer whose nodes are linked.
     */
    layer: Layer;
    /**
     * What counts as a match, unless the data settle it: `liked` asks about audience, and `correlated` about opinion.
     */
    link: LinkRule | null;
    /**
     * The fewest nodes of the other layer that a calibrated link may rest on.
     */
    min_shared: number;
    /**
     * Whether to find the opposed links too. Shared opinion and topics always do.
     */
    opposed: boolean;
    /**
     * The significance level.
     */
    alpha: number;
    /**
     * The correction for testing many pairs.
     */
    correction: Correction;
    /**
     * How communities are found.
     */
    communities: Algorithm;
    /**
     * Which links make them, unless the question and the scale settle it.
     */
    group: Grouping | null;
    /**
     * How many resamples measure their stability, if any.
     */
    resamples: number;
    /**
     * Above 1 gives smaller communities, and below 1 larger ones.
     */
    resolution: number;
    /**
     * Seeds communities, layout and samples.
     */
    seed: number;
}

/**
 * What a blank id in a long table means.
 */
export type BlankIds = "above" | "skip";

/**
 * What a column is used for.
 */
export type Role = "user" | "item" | "rating" | "time" | "ignored";

/**
 * What a copy for sharing is to hold.
 */
export interface Sharing {
    /**
     * Where people are the layer, a secret seed that numbers them at random in place of their ids,
     * names and attributes.
     */
    renumber: number | null;
    /**
     * The order of the heatmaps.
     */
    order: HeatmapOrder;
    /**
     * The heatmaps. The first is held in the most detail.
     */
    quantities: Quantity[];
}

/**
 * What a heatmap shows.
 */
export type Quantity = { type: "level"; level: number } | { type: "rated" } | { type: "liked" } | { type: "liked_if_rated" } | { type: "likeliest" } | { type: "observed" } | { type: "liked_residual" } | { type: "rating_residual" };

/**
 * What a link answers.
 */
export type Question = "audience" | "opinion";

/**
 * What a model expects of a motif, averaged over nodes of similar degree.
 */
export interface Curve {
    /**
     * The model.
     */
    model: ModelKind;
    /**
     * The mean observed degree, ascending.
     */
    degree: number[];
    /**
     * The mean expected value.
     */
    expected: number[];
    /**
     * The root mean square of the nodes' standard deviations.
     */
    sd: number[];
}

/**
 * What a table of links is sorted by.
 */
export type LinkColumn = "p" | "ratio" | "observed" | "expected" | "shared" | "z" | "source" | "target";

/**
 * What a table of nodes is sorted by.
 */
export type NodeColumn = "label" | "community" | "fit" | "degree" | "ratings";

/**
 * What makes a link of a count. A pair's counts are added up first.
 */
export type Counts = "presence" | "rca" | "no";

/**
 * When two nodes match on a node of the other layer.
 */
export type LinkRule = "liked" | "agree" | "disagree" | "same" | "correlated";

/**
 * Where p-values come from.
 */
export type Method = "calibrated" | "paper";

/**
 * Which links a table lists, and in what order.
 */
export interface LinkQuery {
    /**
     * The column to sort by.
     */
    by: LinkColumn;
    /**
     * Whether the largest come first.
     */
    descending: boolean;
    /**
     * Whether to list the opposed links in place of the others.
     */
    opposed: boolean;
    /**
     * The largest adjusted p-value to list.
     */
    max_q: number | null;
    /**
     * The smallest ratio to list.
     */
    min_ratio: number | null;
    /**
     * Words that one end's id or name must hold.
     */
    text: string;
}

/**
 * Which links make the communities.
 */
export type Grouping = "camps" | "topics";

/**
 * Which nodes a table lists, and in what order.
 */
export interface NodeQuery {
    /**
     * The column to sort by.
     */
    by: NodeColumn;
    /**
     * Whether the largest come first.
     */
    descending: boolean;
    /**
     * Words that the id or name must hold.
     */
    text: string;
}

/**
 * Which of a pair's ratings stands.
 */
export type Repeats = "last" | "first";

/**
 * Why a request was refused or failed.
 */
export interface Problem {
    /**
     * The broad cause.
     */
    kind: ErrorKind;
    /**
     * The cause in plain words, with the offending text. It names no setting.
     */
    message: string;
    /**
     * The line of the file, from 1.
     */
    line: number | null;
    /**
     * Which settings would settle it, with each one's name between backticks.
     */
    hint: string | null;
    /**
     * The same as answers to choose from.
     */
    choices: Choice[];
}

export interface CellDetails {
    item: Named;
    user: Named;
    /**
     * The chance of no rating, and of each of the model's levels.
     */
    unrated: number;
    levels: number[];
    /**
     * The chance of rating and liking, and of liking if rated.
     */
    liked: number | null;
    liked_if_rated: number | null;
    observed: string | null;
}

export interface Community {
    /**
     * What defines it, for want of a name.
     */
    title: string;
    size: number;
    /**
     * The best connected members.
     */
    leaders: number[];
}

export interface Contrast {
    node: number;
    id: string;
    label: string;
    /**
     * For each of the largest communities, its answers by level.
     */
    counts: number[][];
}

export interface CurvePoint {
    alpha: number;
    links: number;
}

export interface GroupHeatmaps {
    order: HeatmapOrder;
    quantities: Quantity[];
}

export interface HeatmapAxes {
    items: HeatmapAxis;
    users: HeatmapAxis;
}

export interface HeatmapAxis {
    /**
     * The node at each place.
     */
    nodes: Raw<Uint32Array>;
    /**
     * The place at which each community ends, if the axis goes by community.
     */
    breaks: number[];
}

export interface LinkDetails {
    observed: number;
    expected: number;
    ratio: number;
    log10_p: number;
    log10_q: number;
    /**
     * With the ratings at hand: a count's distribution by chance; for a link by correlation, the plain
     * one; and how those who rated both did, the source's level by the target's.
     */
    distribution: Distribution | null;
    correlation: number | null;
    table: number[][] | null;
}

export interface ModelWording {
    kind: ModelKind;
    title: string;
    /**
     * What the model keeps on average.
     */
    keeps: string;
}

export interface Neighbour {
    node: number;
    link: number;
}

export interface NodeDetails {
    /**
     * The node's ratings, by level.
     */
    counts: number[];
    /**
     * The links and then the opposed links, each kind strongest first.
     */
    neighbours: Neighbour[];
}

export interface Prediction {
    user: Named;
    item: Named;
    score: number;
    /**
     * The chance of rating and liking, and of liking if rated.
     */
    liked: number | null;
    liked_if_rated: number | null;
    /**
     * The chance of each of the model's levels, if rated.
     */
    levels: number[];
    /**
     * The items that the user liked and that added most to the score.
     */
    because: Named[];
}

export interface Profile {
    /**
     * For a community of users, the items that most define it, strongest first.
     */
    favoured: Trait[];
    rejected: Trait[];
    /**
     * The nodes of the other layer that go with it, and the attributes that stand out among them.
     */
    audience: number;
    attributes: Enriched[];
}

export interface Stability {
    communities: Raw<Float32Array>;
    /**
     * NaN for a node with no community.
     */
    nodes: Raw<Float32Array>;
    links: Raw<Float32Array>;
}

export interface Surprise {
    user: Named;
    item: Named;
    level: string;
    /**
     * The chance of that level, if rated.
     */
    chance: number;
    likeliest: string;
}

export interface Trait {
    node: number;
    id: string;
    label: string;
    /**
     * For categories, the one that stands out.
     */
    level: string | null;
    /**
     * The members that are positive on it or gave that category, or their mean step from 1.
     */
    observed: number;
    expected: number;
    z: number;
    /**
     * The members' answers by level, and everyone else's.
     */
    own: number[];
    rest: number[];
}

type Raw<T> = T;


/**
 * The lead worker's state.
 */
export class Session {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * `settings` is JSON. A failure leaves the last analysis in place.
     */
    analyze(file: Upload, labels: Upload | null | undefined, settings: string): Promise<Result>;
    cell(item: number, user: number): CellDetails;
    chanceLinks(count: number): Promise<number[]>;
    check(layer: Layer): Promise<ModelCheck>;
    command(settings: string, file: string, labels?: string | null): string;
    contrasts(): Contrasts;
    /**
     * Whether a file looks like names for the ratings that were read last.
     */
    couldName(file: Upload): boolean;
    enrichment(): Enriched[][];
    /**
     * A fairly active node among those with several cells left to predict, if any has.
     */
    example(layer: Layer): number;
    export(kind: Export, community_names: string[]): Promise<[string, Blob[]]>;
    firstIsLabels(first: Upload, second: Upload): boolean;
    heatmapAxes(order: HeatmapOrder): HeatmapAxes;
    heatmapRange(quantity: Quantity): ColourRange;
    heatmapTile(request: TileRequest): Float32Array;
    linkOrder(query: LinkQuery): Uint32Array;
    link(link: number): LinkDetails;
    motifs(layer: Layer): Promise<[string, Blob[]]>;
    names(layer: Layer, nodes: number[]): Named[];
    constructor(workers: Workers);
    nodeOrder(query: NodeQuery): Uint32Array;
    node(node: number): NodeDetails;
    openSnapshot(bytes: Uint8Array | number[]): Result;
    parseSettings(json: string): Settings;
    /**
     * A user's best unrated items, or an item's best users.
     */
    predict(layer: Layer, node: number, top: number): Promise<Prediction[]>;
    preview(file: Upload, settings: string): Preview;
    /**
     * `community` counts from 1.
     */
    profile(community: number): Profile;
    recommendations(top: number): Promise<[string, Blob[]]>;
    sample(index: number): Promise<[string, Blob[]]>;
    search(layer: Layer, text: string, most: number): Named[];
    shuffle(index: number): Promise<[string, Blob[]]>;
    /**
     * The last analysis as bytes. Only this same build reads them, so a saved page carries it along.
     *
     * With `sharing`, it is a copy without the ratings.
     */
    snapshot(sharing: Sharing | null): Uint8Array;
    stability(resamples: number): Promise<number[]>;
    surprises(top: number): Surprise[];
}

/**
 * A helper's copy of a task.
 */
export class TaskCopy {
    free(): void;
    [Symbol.dispose](): void;
    constructor(name: string, bytes: Uint8Array | number[]);
    /**
     * One block's encoded output.
     */
    run(block: number): Uint8Array;
}

/**
 * The most text that a file may be converted to, if `js/readers.ts` must convert it first.
 */
export function conversionLimit(file: Upload): number | undefined;

export function start(): void;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_session_free: (a: number, b: number) => void;
    readonly __wbg_taskcopy_free: (a: number, b: number) => void;
    readonly conversionLimit: (a: any) => [number, number];
    readonly session_analyze: (a: number, b: any, c: number, d: number, e: number) => any;
    readonly session_cell: (a: number, b: number, c: number) => [number, number, number];
    readonly session_chanceLinks: (a: number, b: number) => any;
    readonly session_check: (a: number, b: any) => any;
    readonly session_command: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number, number];
    readonly session_contrasts: (a: number) => [number, number, number];
    readonly session_couldName: (a: number, b: any) => number;
    readonly session_enrichment: (a: number) => [number, number, number];
    readonly session_example: (a: number, b: any) => [number, number, number];
    readonly session_export: (a: number, b: any, c: number, d: number) => any;
    readonly session_firstIsLabels: (a: number, b: any, c: any) => number;
    readonly session_heatmapAxes: (a: number, b: any) => [number, number, number];
    readonly session_heatmapRange: (a: number, b: any) => [number, number, number];
    readonly session_heatmapTile: (a: number, b: any) => [number, number, number, number];
    readonly session_link: (a: number, b: number) => [number, number, number];
    readonly session_linkOrder: (a: number, b: any) => [number, number, number, number];
    readonly session_motifs: (a: number, b: any) => any;
    readonly session_names: (a: number, b: any, c: number, d: number) => [number, number, number];
    readonly session_new: (a: any) => number;
    readonly session_node: (a: number, b: number) => [number, number, number];
    readonly session_nodeOrder: (a: number, b: any) => [number, number, number, number];
    readonly session_openSnapshot: (a: number, b: number, c: number) => [number, number, number];
    readonly session_parseSettings: (a: number, b: number, c: number) => [number, number, number];
    readonly session_predict: (a: number, b: any, c: number, d: number) => any;
    readonly session_preview: (a: number, b: any, c: number, d: number) => [number, number, number];
    readonly session_profile: (a: number, b: number) => [number, number, number];
    readonly session_recommendations: (a: number, b: number) => any;
    readonly session_sample: (a: number, b: number) => any;
    readonly session_search: (a: number, b: any, c: number, d: number, e: number) => [number, number, number];
    readonly session_shuffle: (a: number, b: number) => any;
    readonly session_snapshot: (a: number, b: any) => [number, number, number, number];
    readonly session_stability: (a: number, b: number) => any;
    readonly session_surprises: (a: number, b: number) => [number, number, number];
    readonly start: () => void;
    readonly taskcopy_new: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly taskcopy_run: (a: number, b: number) => [number, number, number, number];
    readonly wasm_bindgen_6f7a7d47543f0c3c___convert__closures_____invoke___js_sys_e187605e88aa10c1___Function_fn_wasm_bindgen_6f7a7d47543f0c3c___JsValue_____wasm_bindgen_6f7a7d47543f0c3c___sys__Undefined___js_sys_e187605e88aa10c1___Function_fn_wasm_bindgen_6f7a7d47543f0c3c___JsValue_____wasm_bindgen_6f7a7d47543f0c3c___sys__Undefined_______true_: (a: number, b: number, c: any, d: any) => void;
    readonly wasm_bindgen_6f7a7d47543f0c3c___convert__closures_____invoke___wasm_bindgen_6f7a7d47543f0c3c___JsValue__core_6a51abefd5362b2___result__Result_____wasm_bindgen_6f7a7d47543f0c3c___JsError___true_: (a: number, b: number, c: any) => [number, number];
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __wbindgen_destroy_closure: (a: number, b: number) => void;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __externref_drop_slice: (a: number, b: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
