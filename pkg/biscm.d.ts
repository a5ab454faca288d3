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
export type Export = "edges" | "nodes" | "multipliers" | "probabilities" | "graphml" | "gexf" | "methods" | "summary" | "settings";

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
     * False only in such a page under `taste`.
     */
    has_model: boolean;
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
 * A remark on a result, with changes of settings that would act on it.
 */
export interface Advice {
    /**
     * The remark.
     */
    message: string;
    /**
     * The changes.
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
     * The levels that the model tells apart.
     */
    model_levels: string[];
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
     * Whether disagreement links can be shown beside these.
     */
    signed: boolean;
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
     * The communities.
     */
    communities: number;
    /**
     * Their modularity at resolution 1, unless there is no link.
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
export type Stage = "read" | "fit" | "screen" | "test" | "communities" | "layout" | "check" | "predict" | "write";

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
 * A window on a heatmap, and the pixels to average it to. Rows are items.
 */
export interface TileRequest {
    quantity: Quantity;
    order: HeatmapOrder;
    /**
     * The first place, and the one after the last.
     */
    items: [number, number];
    users: [number, number];
    rows: number;
    columns: number;
}

/**
 * An attribute, with one value for each node.
 */
export interface Colouring {
    name: string;
    values: string[];
    /**
     * The first of each node's values, or -1.
     */
    of_node: Raw<Int32Array>;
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
     * Long or wide.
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
     * The receipt, if the file was read.
     */
    receipt: Receipt | null;
    /**
     * Why it was not.
     */
    problem: Error | null;
}

/**
 * How a file was read. It holds no user's id.
 *
 * `rows = heading + blank + filtered + data`. A long table has one entry to a data row, and a
 * wide table one for each of its rating columns. Entries are `kept`, `missing` or `repeated`.
 */
export interface Receipt {
    /**
     * The file's form in words, such as "comma-separated UTF-8 text".
     */
    format: string;
    /**
     * Long or wide.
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
}

/**
 * How a heatmap's axes are ordered.
 */
export type HeatmapOrder = "activity" | "community";

/**
 * How the ratings are laid out.
 */
export type Layout = "long" | "wide";

/**
 * How to allow for the number of pairs tested.
 */
export type Correction = "bh" | "by" | "holm" | "bonferroni" | "none";

/**
 * How to maximise modularity.
 */
export type Method = "leiden" | "louvain";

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
     * Long or wide.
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
     * A wide table's rating columns by position, as in `2-17`, `7-` or `2,4-6`.
     */
    columns?: string | null;
    /**
     * Conditions `COLUMN=VALUE`. A row must meet one condition on each column that is named.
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
     * How to read the time column's dates.
     */
    dates?: DateOrder | null;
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
 * Links, strongest first, column by column.
 */
export interface Links {
    source: Raw<Uint32Array>;
    target: Raw<Uint32Array>;
    observed: Raw<Uint32Array>;
    expected: Raw<Float64Array>;
    log10_p: Raw<Float64Array>;
    log10_q: Raw<Float64Array>;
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
     * From -1 to 1, or NaN for a node with no link.
     */
    x: Raw<Float32Array>;
    y: Raw<Float32Array>;
    /**
     * From 1, or 0 for a node with no link.
     */
    community: Raw<Uint32Array>;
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
 * The node at each place along a heatmap's axes.
 */
export interface HeatmapAxes {
    items: Raw<Uint32Array>;
    users: Raw<Uint32Array>;
    /**
     * Where each community ends on the axis of the chosen layer.
     */
    breaks: number[];
}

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
     * The null model.
     */
    model: ModelKind;
    /**
     * The layer whose nodes are linked.
     */
    layer: Layer;
    /**
     * What counts as a match, unless the scale's default stands.
     */
    link: LinkRule | null;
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
    communities: Method;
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
 * What a heatmap shows.
 */
export type Quantity = { type: "level"; level: number } | { type: "rated" } | { type: "liked" } | { type: "liked_if_rated" } | { type: "likeliest" } | { type: "observed" };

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
export type LinkColumn = "p" | "ratio" | "observed" | "expected" | "source" | "target";

/**
 * What a table of nodes is sorted by.
 */
export type NodeColumn = "label" | "community" | "degree" | "ratings";

/**
 * When two nodes match on a node of the other layer.
 */
export type LinkRule = "liked" | "agree" | "disagree" | "same";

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
     * The cause in plain words, with the offending text. It names no flag, so it suits the page.
     */
    message: string;
    /**
     * The line of the file, from 1.
     */
    line: number | null;
    /**
     * What to do on the command line.
     */
    hint: string | null;
    /**
     * Answers that the page can offer.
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
    size: number;
    /**
     * The best connected members.
     */
    leaders: number[];
}

export interface CurvePoint {
    alpha: number;
    links: number;
}

export interface LinkDetails {
    observed: number;
    expected: number;
    ratio: number;
    log10_p: number;
    log10_q: number;
    /**
     * The overlap under the model, if the model is at hand.
     */
    distribution: Distribution | null;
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
     * Strongest first.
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
    check(layer: Layer): Promise<ModelCheck>;
    command(settings: string, file: string, labels?: string | null): string;
    disagreements(): Promise<Links>;
    enrichment(): Enriched[][];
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
    recommendations(top: number): Promise<[string, Blob[]]>;
    sample(index: number): Promise<[string, Blob[]]>;
    search(layer: Layer, text: string, most: number): Named[];
    /**
     * The last analysis as bytes. Only this same build reads them, so a saved page carries it along.
     */
    snapshot(ratings: boolean): Uint8Array;
    stability(): number[];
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

export function start(): void;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_session_free: (a: number, b: number) => void;
    readonly __wbg_taskcopy_free: (a: number, b: number) => void;
    readonly session_analyze: (a: number, b: any, c: number, d: number, e: number) => any;
    readonly session_cell: (a: number, b: number, c: number) => [number, number, number];
    readonly session_check: (a: number, b: any) => any;
    readonly session_command: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number, number];
    readonly session_disagreements: (a: number) => any;
    readonly session_enrichment: (a: number) => [number, number, number];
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
    readonly session_recommendations: (a: number, b: number) => any;
    readonly session_sample: (a: number, b: number) => any;
    readonly session_search: (a: number, b: any, c: number, d: number, e: number) => [number, number, number];
    readonly session_snapshot: (a: number, b: number) => [number, number, number, number];
    readonly session_stability: (a: number) => [number, number, number];
    readonly session_surprises: (a: number, b: number) => [number, number, number];
    readonly start: () => void;
    readonly taskcopy_new: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly taskcopy_run: (a: number, b: number) => [number, number, number, number];
    readonly wasm_bindgen__convert__closures_____invoke__h091876bab60961d9: (a: number, b: number, c: any, d: any) => void;
    readonly wasm_bindgen__convert__closures_____invoke__h75b4a43eb329e23d: (a: number, b: number, c: any) => [number, number];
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
