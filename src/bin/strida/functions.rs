//! The functions of an expression, under CuTe's names and strida's.

use crate::answer::{Answer, Computed, integer, term_of};
use crate::atoms;
use crate::failure::{Failure, too_many_parts};
use std::ops::Range;
use strida::__cli::{Form, MAX_PARTS, Term};
use strida::{DynLayout, DynSwizzled, DynTiler, DynTuple, Error, ParseError};

pub struct Function {
    /// The name and its aliases, between spaces.
    names: &'static str,
    /// As the help shows them: `[x]` is optional, and `x...` is one or more.
    parameters: &'static str,
    /// It gets the call, and as many arguments as `parameters` allows.
    pub compute: fn(&Term, &[Term]) -> Computed,
}

macro_rules! functions {
    ($($names:literal $parameters:literal $compute:expr;)*) => {
        const FUNCTIONS: &[Function] = &[$(Function { names: $names, parameters: $parameters, compute: $compute },)*];
    };
}

functions! {
    "make_layout Layout join" "shape or layout..." make_layout;
    "col_major" "shape" |_, x| layout(DynLayout::try_col_major(x[0].shape()?));
    "row_major" "shape" |_, x| layout(DynLayout::try_row_major(x[0].shape()?));
    "make_ordered_layout ordered" "shape, order" |_, x| layout(DynLayout::try_ordered(x[0].shape()?, x[1].shape()?));
    "make_layout_like compact_like" "layout" |_, x| total(x, DynLayout::compact_like);
    "make_shape make_stride make_coord Shape Stride Step" "mode..." |_, x| Ok(Answer::Form(Form::Tuple(x.to_vec())));
    "make_tile Tile" "tiler..." |_, x| Ok(Answer::Form(Form::Tiler(x.to_vec())));
    "overhang" "tiler" |_, x| Ok(x[0].tiler().map(|_| Answer::Form(Form::Call("overhang".into(), x.to_vec())))?);

    "size" "layout, [mode...]" |_, x| measure(x, DynLayout::size);
    "cosize" "layout, [mode...]" |_, x| measure(x, DynLayout::cosize);
    "rank" "layout, [mode...]" |_, x| measure(x, DynLayout::rank);
    "depth" "layout, [mode...]" |_, x| measure(x, DynLayout::depth);
    "shape" "layout, [mode...]" |_, x| Ok(Answer::Shape(descend(x)?.shape()));
    "stride" "layout, [mode...]" |call, x| Ok(Answer::Form(term_of(&descend(x)?.stride(), call).form));
    "index offset" "layout, coord" |_, x| offset(&x[0].layout()?, &x[1].shape()?);
    "crd2idx" "coord, shape, [stride]" |call, x| offset(&layout_of(call, &x[1..])?, &x[0].shape()?);
    "idx2crd" "index, shape" |_, x| Ok(Answer::Shape(x[1].shape()?.try_coord_of(x[0].shape()?)?));
    "slice slice_and_offset" "layout, coord" slice;
    "ceil_div" "shape, shape" |_, x| Ok(Answer::Shape(x[0].shape()?.try_ceil_div(x[1].shape()?)?));
    "shape_div" "shape, shape" |_, x| Ok(Answer::Shape(x[0].shape()?.try_shape_div(x[1].shape()?)?));

    "mode layout get" "layout, mode..." |_, x| Ok(like(&x[0], descend(x)?));
    "select" "layout, mode..." select;
    "take" "layout, begin, [end]" |call, x| Ok(like(&x[0], x[0].layout()?.try_take(range(call, &x[1..])?)?));
    "group group_modes" "layout, begin, [end]" |call, x| Ok(like(&x[0], x[0].layout()?.try_group(range(call, &x[1..])?)?));
    "append" "layout, layout" |_, x| paired(x, DynLayout::try_append);
    "prepend" "layout, layout" |_, x| paired(x, DynLayout::try_prepend);
    "concat" "layout, layout" |_, x| paired(x, DynLayout::try_concat);
    "flatten" "layout" |_, x| Ok(like(&x[0], x[0].layout()?.flatten()));
    "coalesce" "layout, [profile]" coalesce;
    "coalesce_by" "layout, profile" coalesce;
    "coalesce_shape" "shape" |_, x| Ok(Answer::Form(integer(DynLayout::try_col_major(x[0].shape()?)?.size())));
    "filter_zeros" "layout" |_, x| filter_zeros(&x[0]);
    "filter" "layout" |_, x| total(x, DynLayout::filter);

    "composition compose" "layout, tiler" compose;
    "with_shape" "layout, shape" |_, x| layout(x[0].layout()?.try_compose(DynLayout::try_col_major(x[1].shape()?)?));
    "local_tile" "layout, tiler, coord" local_tile;
    "complement complement_in" "layout, [shape]" complement;
    "logical_divide" "layout, tiler" |_, x| tiled(x, DynLayout::try_logical_divide);
    "zipped_divide" "layout, tiler" |_, x| tiled(x, DynLayout::try_zipped_divide);
    "tiled_divide" "layout, tiler" |_, x| tiled(x, DynLayout::try_tiled_divide);
    "flat_divide" "layout, tiler" |_, x| tiled(x, DynLayout::try_flat_divide);
    "logical_product" "layout, tiler" |_, x| tiled(x, DynLayout::try_logical_product);
    "zipped_product" "layout, tiler" |_, x| tiled(x, DynLayout::try_zipped_product);
    "tiled_product" "layout, tiler" |_, x| tiled(x, DynLayout::try_tiled_product);
    "flat_product" "layout, tiler" |_, x| tiled(x, DynLayout::try_flat_product);
    "blocked_product" "layout, layout" |_, x| paired(x, DynLayout::try_blocked_product);
    "raked_product" "layout, layout" |_, x| paired(x, DynLayout::try_raked_product);
    "tile_to_shape tile_to_shape_by" "layout, shape, [order]" tile_to_shape;

    "right_inverse" "layout" |_, x| total(x, DynLayout::right_inverse);
    "left_inverse" "layout" |_, x| layout(x[0].layout()?.try_left_inverse());
    "nullspace" "layout" |_, x| total(x, DynLayout::nullspace);
    "max_common_layout" "layout, layout" |_, x| paired(x, |a, b| Ok(a.max_common_layout(b)));
    "max_common_vector" "layout, layout" |_, x| Ok(Answer::Form(integer(x[0].layout()?.max_common_vector(x[1].layout()?))));
    "upcast" "layout, factor" |_, x| layout(x[0].layout()?.try_upcast(x[1].integer("a factor")?));
    "downcast" "layout, factor" |_, x| layout(x[0].layout()?.try_downcast(x[1].integer("a factor")?));
    "swizzle" "bits, base, shift, offset" |call, x| {
        Ok(Answer::Form(integer(call.swizzle_of(&x[..3])?.apply(x[3].integer("an offset")?))))
    };

    "layout_a" "MMA atom" |_, x| of_atom(&x[0], atoms::mma, 0, MMA_ATOM);
    "layout_b" "MMA atom" |_, x| of_atom(&x[0], atoms::mma, 1, MMA_ATOM);
    "layout_c" "MMA atom" |_, x| of_atom(&x[0], atoms::mma, 2, MMA_ATOM);
    "layout_src" "copy atom" |_, x| of_atom(&x[0], atoms::copy, 0, COPY_ATOM);
    "layout_dst" "copy atom" |_, x| of_atom(&x[0], atoms::copy, 1, COPY_ATOM);
}

/// The list of functions, for `--help`.
pub fn help() -> String {
    let line = |function: &Function| {
        let aliases: Vec<_> = function.names.split(' ').skip(1).collect();
        let also = if aliases.is_empty() { String::new() } else { format!("  also {}", aliases.join(", ")) };
        format!("\n  {}({}){also}", function.name(), function.parameters)
    };
    format!("Functions:{}", FUNCTIONS.iter().map(line).collect::<String>())
}

pub fn find(name: &str, call: &Term) -> Result<&'static Function, ParseError> {
    let found = FUNCTIONS.iter().find(|function| function.names.split(' ').any(|known| known == name));
    found.ok_or_else(|| call.error(format_args!("`{name:.40}` is no function: `strida eval --help` lists them")))
}

impl Function {
    pub fn name(&self) -> &'static str {
        self.names.split(' ').next().unwrap_or_default()
    }

    /// The arguments in the order of the parameters, if there are as many as those.
    pub fn arrange(&self, mut arguments: Vec<Term>, call: &Term) -> Result<Vec<Term>, ParseError> {
        // C++ puts numbers first, as in `take<0,2>(a)`.
        if let [Term { form: Form::Tiler(numbers), .. }, layout] = arguments.as_slice()
            && ["layout, [mode...]", "layout, mode...", "layout, begin, [end]", "layout, factor"]
                .contains(&self.parameters)
        {
            arguments = [std::slice::from_ref(layout), numbers].concat();
        }
        // A C++ type has all its arguments in angle brackets, as in `Layout<Shape<_4,_8>>`.
        if let ([Term { form: Form::Tiler(inside), .. }], Form::Call(name, _)) = (arguments.as_slice(), &call.form)
            && name.starts_with(char::is_uppercase)
        {
            arguments = inside.clone();
        }
        let listed = self.parameters.split(',').count();
        let fewest = listed - self.parameters.matches('[').count();
        let most = if self.parameters.contains("...") { usize::MAX } else { listed };
        if (fewest..=most).contains(&arguments.len()) {
            return Ok(arguments);
        }
        let (name, parameters, count) = (self.name(), self.parameters, arguments.len());
        let plural = if count == 1 { "" } else { "s" };
        Err(call.error(format_args!("expected `{name}({parameters})`, found {count} argument{plural}")))
    }
}

fn layout(result: Result<DynLayout, Error>) -> Computed {
    Ok(Answer::Layout(result?))
}

fn total(x: &[Term], operation: fn(&DynLayout) -> DynLayout) -> Computed {
    Ok(Answer::Layout(operation(&x[0].layout()?)))
}

fn tiled(x: &[Term], operation: fn(&DynLayout, DynTiler) -> Result<DynLayout, Error>) -> Computed {
    layout(operation(&x[0].layout()?, x[1].tiler()?))
}

fn paired(x: &[Term], operation: fn(&DynLayout, DynLayout) -> Result<DynLayout, Error>) -> Computed {
    layout(operation(&x[0].layout()?, x[1].layout()?))
}

fn measure(x: &[Term], measure: fn(&DynLayout) -> usize) -> Computed {
    Ok(Answer::Form(integer(measure(&descend(x)?))))
}

fn is_layout(term: &Term) -> bool {
    matches!(term.form, Form::Layout(_))
}

/// `result`, or just its shape if `argument` was a bare shape.
fn like(argument: &Term, result: DynLayout) -> Answer {
    if is_layout(argument) { Answer::Layout(result) } else { Answer::Shape(result.shape()) }
}

/// Mode numbers, given one by one or as a tuple.
fn numbers(x: &[Term]) -> Result<Vec<usize>, ParseError> {
    let terms = if let [Term { form: Form::Tuple(terms), .. }] = x { terms } else { x };
    terms.iter().map(|term| term.integer("a mode number")).collect()
}

fn range(call: &Term, x: &[Term]) -> Result<Range<usize>, ParseError> {
    let [begin, end] = numbers(x)?[..] else { return Err(call.error("expected two mode numbers: a begin and an end")) };
    Ok(begin..end)
}

/// The layout `x[0]`, or the mode of it that the numbers after it lead to.
fn descend(x: &[Term]) -> Result<DynLayout, Failure> {
    Ok(numbers(&x[1..])?.into_iter().try_fold(x[0].layout()?, |layout, k| layout.try_mode(k))?)
}

/// The layout of a shape, or of a shape and a stride.
fn layout_of(call: &Term, x: &[Term]) -> Result<DynLayout, ParseError> {
    match x {
        [only] => only.layout(),
        [shape, Term { form: Form::Name(order), .. }] if is_order(order) => {
            let shape = shape.shape()?;
            let compact =
                if runs_right(order) { DynLayout::try_row_major(shape) } else { DynLayout::try_col_major(shape) };
            compact.map_err(|error| call.error(error))
        }
        [shape, stride] => call.with(Form::Layout(Box::new([shape.clone(), stride.clone()]))).layout(),
        _ => Err(call.error("expected a shape, a shape and a stride, or layouts")),
    }
}

/// Whether a name is one of CuTe's tags for compact strides.
pub fn is_order(name: &str) -> bool {
    runs_right(name) || ["LayoutLeft", "GenColMajor"].contains(&name)
}

fn runs_right(name: &str) -> bool {
    ["LayoutRight", "GenRowMajor"].contains(&name)
}

const MMA_ATOM: &str = "an MMA atom of SM75 to SM90, such as `SM80_16x8x16_F32F16F16F32_TN`";
const COPY_ATOM: &str = "an `ldmatrix` or `stmatrix` atom, such as `SM75_U32x4_LDSM_N`";

fn of_atom<const N: usize>(name: &Term, find: fn(&str) -> Option<[DynLayout; N]>, k: usize, kind: &str) -> Computed {
    let Form::Name(text) = &name.form else { return Err(name.expected(kind).into()) };
    Ok(Answer::Layout(find(text).ok_or_else(|| name.expected(kind))?[k].clone()))
}

fn compose(_: &Term, x: &[Term]) -> Computed {
    if matches!(&x[0].form, Form::Call(name, _) if name != "overhang") {
        return Ok(Answer::Swizzled(DynSwizzled::new(x[0].swizzle()?, 0, x[1].layout()?)));
    }
    tiled(x, DynLayout::try_compose)
}

/// As in CuTe, the modes of the grid that the coordinate leaves out are kept.
fn local_tile(_: &Term, x: &[Term]) -> Computed {
    let divided = x[0].layout()?.try_zipped_divide(x[1].tiler()?)?;
    let all = |rank| std::iter::repeat_n(DynTuple::Leaf(None), rank);
    let tile = match divided.mode(0).rank() {
        1 => DynTuple::Leaf(None),
        rank => all(rank).collect(),
    };
    let coord = match x[2].slicer()? {
        DynTuple::Tuple(given) => {
            let missing = divided.mode(1).rank().saturating_sub(given.len());
            given.into_iter().chain(all(missing)).collect()
        }
        index => index,
    };
    let (kept, offset) = divided.try_slice([tile, coord])?;
    Ok(Answer::Tile(kept, offset))
}

fn tile_to_shape(_: &Term, x: &[Term]) -> Computed {
    let block = x[0].layout()?;
    let target = match &x[1].form {
        Form::Call(name, inside) if name == "overhang" => rounded_up(&inside[0].shape()?, &block)?,
        _ => x[1].shape()?,
    };
    let order = match x.get(2) {
        Some(Term { form: Form::Name(name), .. }) if runs_right(name) => (0..target.modes().len()).rev().collect(),
        Some(Term { form: Form::Name(name), .. }) if is_order(name) => 0.into(),
        Some(order) => order.shape()?,
        None => 0.into(),
    };
    layout(block.try_tile_to_shape_by(target, order))
}

/// The size of each mode of `target`, as whole modes of `block`.
fn rounded_up(target: &DynTuple<usize>, block: &DynLayout) -> Result<DynTuple<usize>, Error> {
    let target = DynLayout::try_col_major(target)?;
    let step = |k| block.try_mode(k).map_or(1, |mode| mode.size().max(1));
    Ok((0..target.rank()).map(|k| target.mode(k).size().next_multiple_of(step(k))).collect())
}

fn make_layout(call: &Term, x: &[Term]) -> Computed {
    if !is_layout(&x[0]) {
        return Ok(Answer::Layout(layout_of(call, x)?));
    }
    layout(DynLayout::try_join(x.iter().map(Term::layout).collect::<Result<Vec<_>, _>>()?))
}

/// Past the end it continues the last mode, as `DynLayout::offset` does, but it never wraps.
fn offset(layout: &DynLayout, coord: &DynTuple<usize>) -> Computed {
    let (digits, strides) = (layout.shape().try_coord_of(coord)?, layout.stride());
    let mut products = digits.leaves().zip(strides.leaves()).map(|(&digit, &stride)| digit as i128 * stride as i128);
    let sum = products.try_fold(0, i128::checked_add).and_then(|sum| isize::try_from(sum).ok());
    Ok(Answer::Form(integer(sum.ok_or(Failure::Other("cannot index: the offset does not fit `isize`".into()))?)))
}

fn slice(_: &Term, x: &[Term]) -> Computed {
    // C++ puts the coordinate first.
    let (whole, coord) = if is_layout(&x[1]) { (&x[1], &x[0]) } else { (&x[0], &x[1]) };
    let (kept, offset) = whole.layout()?.try_slice(coord.slicer()?)?;
    Ok(Answer::Slice(kept, offset))
}

fn select(_: &Term, x: &[Term]) -> Computed {
    let (a, modes) = (x[0].layout()?, numbers(&x[1..])?);
    // Each number copies a whole mode, so a long list is refused before that is done.
    if modes.len() > MAX_PARTS {
        return Err(too_many_parts());
    }
    Ok(like(&x[0], a.try_select(&modes)?))
}

fn coalesce(_: &Term, x: &[Term]) -> Computed {
    let a = x[0].layout()?;
    Ok(like(&x[0], if let [_, profile] = x { a.try_coalesce_by(profile.tiler()?)? } else { a.coalesce() }))
}

fn filter_zeros(argument: &Term) -> Computed {
    fn filled(shape: &DynTuple<usize>) -> DynTuple<usize> {
        match shape {
            DynTuple::Leaf(extent) => DynTuple::Leaf(*extent.max(&1)),
            DynTuple::Tuple(modes) => modes.iter().map(filled).collect(),
        }
    }
    Ok(if is_layout(argument) {
        Answer::Layout(argument.layout()?.filter_zeros())
    } else {
        Answer::Shape(filled(&argument.shape()?))
    })
}

fn complement(_: &Term, x: &[Term]) -> Computed {
    let a = x[0].layout()?;
    layout(if let [_, target] = x { a.try_complement_in(target.shape()?) } else { a.try_complement() })
}
