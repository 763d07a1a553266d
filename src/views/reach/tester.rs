//! Can this reach that?

use stackform_core::insight::reach::{Network, Ports, Protocol, Verdict};
use stackform_ui::prelude::*;

use super::{Reach, choice, small_print, text_box, tone, verdict_badge};
use crate::views::parts::field_link;

pub(super) fn view(reach: Reach) -> AnyView {
    let ([from, to, port], protocol) = (reach.question, RwSignal::new(String::from("tcp")));
    let verdict = Memo::new(move |_| {
        let (from, to, port) = (from.read(), to.read(), port.read());
        if from.trim().is_empty() || to.trim().is_empty() {
            return Err(
                "Give a source and a destination: a resource, an address or a hostname.".into()
            );
        }
        let protocol = Protocol::parse(&protocol.read()).unwrap_or(Protocol::TCP);
        let ports = match port.trim().parse::<u16>() {
            _ if port.trim().is_empty() && protocol == Protocol::TCP => Ports::all(),
            _ if port.trim().is_empty() => Ports::every(protocol),
            Ok(number @ 1..) => Ports::one(protocol, number.into()),
            _ => return Err("Port must be a number from 1 to 65535, or empty for any.".to_owned()),
        };
        reach.network.read().ask(&from, &to, &ports)
    });
    let keys = Memo::new(move |_| {
        reach
            .network
            .read()
            .keys()
            .chain([Network::INTERNET])
            .map(str::to_owned)
            .collect::<Vec<_>>()
    });
    let protocols =
        Memo::new(|_| ["tcp", "udp"].map(|name| (name.into(), name.to_uppercase())).to_vec());
    let shade = move || verdict.read().as_ref().map_or("pending", |verdict| tone(verdict.answer));
    view! {
        <section class="reach-tester" aria-label="Test a connection">
            <div class="reach-question">
                <span>"Can"</span>
                {text_box("Source", "203.0.113.9", Some("reach-keys"), from)}
                <span>"reach"</span>
                {text_box("Destination", "Resource or host", Some("reach-keys"), to)}
                <span>"on"</span>
                <div>
                    {text_box("Port", "any port", None, port).attr("aria-describedby", "reach-verdict")}
                    {choice("Protocol", protocols, protocol.into(), Callback::new(move |name| protocol.set(name)))}
                </div>
            </div>
            <datalist id="reach-keys">
                {move || keys.get().into_iter().map(|key| view! { <option value=key /> }).collect_view()}
            </datalist>
            <div class="reach-verdict" id="reach-verdict" role="status" data-tone=shade>
                {move || verdict.get().map_or_else(small_print, explained)}
            </div>
        </section>
    }
}

fn explained(verdict: Verdict) -> AnyView {
    let reasons = verdict.reasons.into_iter().map(|reason| field_link(reason.text, reason.path));
    let notes = (!verdict.notes.is_empty()).then(|| small_print(verdict.notes.join(" ")));
    view! { {verdict_badge(verdict.answer)} <div>{reasons.chain(notes).collect_view()}</div> }
}
