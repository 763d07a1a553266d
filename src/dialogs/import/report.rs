//! What becomes of each field of the files. The engine holds the rows, and gives a page at a time.

use stackform_core::{import::Fate, words::count as counted};
use stackform_messages::{REPORT_FILTERS, ReportFilter, ReportPage, ReportRow};
use stackform_ui::{
    Glyph, Icon,
    prelude::*,
    task::{spawn_local, spawn_local_scoped_with_cancellation},
};

use super::Import;
use crate::{
    host::HostHandle,
    job::Job,
    state::{Announcer, use_announcer, use_host},
};

const PAGE_ROWS: usize = 100;

pub(super) fn view(import: Import) -> AnyView {
    let (filter, query) = (RwSignal::new(0), RwSignal::new(String::new()));
    let limit = RwSignal::new(PAGE_ROWS);
    let found = RwSignal::new(None::<Result<ReportPage, String>>);
    Effect::new(move || {
        let arguments = vec![filter.get().into(), query.get().into(), limit.get().into()];
        if !import.is_running.get() {
            let job = Job::start(&import.host.read_value(), "reportRows", arguments, None);
            spawn_local_scoped_with_cancellation(async move { found.set(Some(job.json().await)) });
        }
    });
    let button = move |(index, ReportFilter { label, .. })| {
        let count = move || import.summary.read().counts.get(index).copied().unwrap_or(0);
        let choose = move |_| {
            filter.set(index);
            limit.set(PAGE_ROWS);
        };
        view! {
            <button type="button" aria-pressed=move || (filter.get() == index).to_string() on:click=choose>
                {label}" "<span class="muted">{count}</span>
            </button>
        }
    };
    let rows = move || match &*found.read() {
        None => ().into_any(),
        Some(Err(reason)) => {
            note(format!("The report cannot be shown: {reason}. Add the files again."))
        }
        Some(Ok(ReportPage { rows, .. })) if rows.is_empty() => {
            note("No field matches.".to_owned())
        }
        Some(Ok(ReportPage { rows, .. })) => {
            rows.chunk_by(|a, b| a.heading == b.heading).map(group).collect_view().into_any()
        }
    };
    let hidden = move || match &*found.read() {
        Some(Ok(ReportPage { rows, total })) => total.saturating_sub(rows.len()),
        _ => 0,
    };
    let totals = move || {
        let summary = import.summary.read();
        let meaning = match summary.counts.get(1) {
            Some(&count @ 1..) => format!("{} of meaning to read first", counted(count, "change")),
            _ => "no change of meaning".to_owned(),
        };
        let resources = counted(summary.resources.len(), "resource");
        let repeats = match summary.repeats {
            0 => String::new(),
            count => format!(" The open design has {} already.", counted(count, "other resource")),
        };
        format!("{resources} from {}, with {meaning}.{repeats}", summary.formats.join(" and "))
    };
    let progress =
        move || format!("Importing again… {}%", (import.share.get().unwrap_or(0.0) * 100.0) as u32);
    let commands = move || import.summary.read().commands.join("\n");
    view! {
        <p role="status">{move || if import.is_running.get() { progress() } else { totals() }}</p>
        <div class="import-filters">
            <div class="view-choice" role="group" aria-label="Show">
                {REPORT_FILTERS.into_iter().enumerate().map(button).collect_view()}
            </div>
            <input
                class="input"
                type="search"
                aria-label="Filter the report"
                placeholder="File, line or field"
                on:input=move |event| query.set(event_target_value(&event))
            />
        </div>
        <div class="import-report" role="group" aria-label="Report" tabindex="0">
            {rows}
            <button type="button" class="button small" hidden=move || hidden() == 0 on:click=move |_| *limit.write() += 2 * PAGE_ROWS>
                {move || format!("Show more ({} to go)", hidden())}
            </button>
        </div>
        <details class="import-commands" hidden=move || commands().is_empty()>
            <summary>
                {move || format!("{} to set before deploying", counted(import.summary.read().commands.len(), "config value"))}
            </summary>
            <pre class="boxed">{commands}</pre>
        </details>
    }
}

fn note(text: String) -> AnyView {
    view! { <p class="empty">{text}</p> }
}

fn group(rows: &[ReportRow]) -> AnyView {
    let row = |row: &ReportRow| {
        let ReportRow { fate, place, subject, path, reason, to, .. } = row.clone();
        let tone = match fate {
            Fate::LeftOut => "error",
            Fate::Changed => "warning",
            Fate::Assumed => "info",
            Fate::Kept => "success",
        };
        let detail =
            if reason.is_empty() && !to.is_empty() { format!("Now at {to}.") } else { reason };
        view! {
            <li>
                <span class="badge" data-tone=tone>{fate.label()}</span>
                <span><strong>{subject}</strong>" "<code>{path}</code></span>
                <span class="muted">{place}</span>
                <p>{detail}</p>
            </li>
        }
    };
    view! {
        <h3>{rows.first().map(|row| row.heading.clone())}</h3>
        <ul>{rows.iter().map(row).collect_view()}</ul>
    }
}

pub(super) fn save_button(is_ready: Signal<bool>) -> AnyView {
    let (host, announcer) = (use_host(), use_announcer());
    view! {
        <button type="button" class="button" disabled=move || !is_ready.get() on:click=move |_| save(host, announcer)>
            <Icon glyph=Glyph::Download />
            "Save the report"
        </button>
    }
}

fn save(host: HostHandle, announcer: Announcer) {
    let host = host.get_value();
    let job = Job::start(&host, "reportText", Vec::new(), None);
    spawn_local(async move {
        match job.outcome().await {
            Ok(text) => host.download("import-report.txt", &text.as_string().unwrap_or_default()),
            Err(reason) => {
                announcer.announce(format!("The report was not saved: {reason}."));
            }
        }
    });
}
