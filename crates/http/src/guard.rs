//! Keeps a link in a result from reaching into the user's own network.

use crate::lock::locked;
use hyper_util::client::proxy::matcher::Matcher;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Mutex;
use url::{Host, Url};

/// Also the resolver of the client that fetches pages. It gives a checked name the very
/// addresses that were checked, so the name cannot change its answer in between.
#[derive(Default)]
pub struct Guard(Mutex<HashMap<String, Vec<SocketAddr>>>);

impl Guard {
    /// Why a link may not be followed, if it may not.
    pub async fn check(&self, url: &Url, allow_private: bool) -> Result<(), String> {
        if !matches!(url.scheme(), "http" | "https") {
            return Err(format!("only http and https links are followed, not {}:", url.scheme()));
        }
        let addresses: Vec<IpAddr> = match url.host() {
            _ if allow_private => return Ok(()),
            Some(Host::Ipv4(address)) => vec![address.into()],
            Some(Host::Ipv6(address)) => vec![address.into()],
            Some(Host::Domain(name)) => {
                let found: Vec<_> =
                    tokio::net::lookup_host((name, 0)).await.into_iter().flatten().collect();
                // A proxy could resolve it to anything, and would not say to what.
                if found.is_empty() && !locked(&self.0).contains_key(name) {
                    return Err("the link's name does not resolve here, so it may be private, and net.allow_private is off".into());
                }
                locked(&self.0)
                    .entry(name.into())
                    .or_insert(found)
                    .iter()
                    .map(SocketAddr::ip)
                    .collect()
            }
            None => return Err("the link names no host".into()),
        };
        match addresses.into_iter().all(is_public) {
            true => Ok(()),
            false => {
                Err("the link leads to a private address, and net.allow_private is off".into())
            }
        }
    }
}

/// A proxy resolves a name again, and may get a private address this time. Only a certificate
/// then shows that the site is the one that was checked, so such a link is fetched over https.
pub fn secure_if_proxied(url: &Url, proxies: &Matcher) -> Url {
    let is_proxied = || url.as_str().parse().map_or(true, |uri| proxies.intercept(&uri).is_some());
    let mut url_to_ask = url.clone();
    if url.scheme() == "http" && url.domain().is_some() && is_proxied() {
        url_to_ask.set_scheme("https").expect("http and https are interchangeable");
    }
    url_to_ask
}

impl Resolve for Guard {
    fn resolve(&self, name: Name) -> Resolving {
        let pinned = locked(&self.0).get(name.as_str()).cloned();
        Box::pin(async move {
            let addresses = match pinned {
                Some(addresses) => addresses,
                None => tokio::net::lookup_host((name.as_str(), 0)).await?.collect(),
            };
            Ok(Box::new(addresses.into_iter()) as Addrs)
        })
    }
}

fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => {
            let is_special = matches!(
                address.octets(),
                [0 | 224.., ..] | [100, 64..128, ..] | [192, 0, 0, _] | [198, 18 | 19, ..]
            );
            !(is_special
                || address.is_private()
                || address.is_loopback()
                || address.is_link_local()
                || address.is_documentation())
        }
        IpAddr::V6(address) => {
            let inner = |high: u16, low: u16| {
                is_public(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)).into())
            };
            match address.segments() {
                // NAT64 and 6to4 carry an IPv4 address.
                [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => inner(high, low),
                [0x2001, 0 | 0xdb8, ..] => false,
                [first, ..] => (0x2000..0x4000).contains(&first),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    /// Only parses: nothing is contacted.
    #[test]
    fn a_name_goes_through_a_proxy_only_over_https() {
        let proxies =
            super::Matcher::builder().http("http://127.0.0.1:0").no("direct.invalid").build();
        let asked =
            |link: &str| super::secure_if_proxied(&link.parse().unwrap(), &proxies).to_string();
        assert_eq!(asked("http://site.invalid/a?b"), "https://site.invalid/a?b");
        assert_eq!(asked("http://direct.invalid/a"), "http://direct.invalid/a");
    }

    /// Only parses: nothing is contacted.
    #[test]
    fn private_ranges_are_told_in_every_spelling() {
        let is_public = |address: &str| super::is_public(address.parse().unwrap());
        for address in [
            "127.0.0.1",
            "10.1.2.3",
            "172.16.0.1",
            "192.168.1.1",
            "169.254.0.1",
            "100.64.0.1",
            "0.0.0.0",
            "::1",
            "::",
            "fd00::1",
            "fe80::1",
            "::ffff:127.0.0.1",
            "64:ff9b::a00:1",
            "2002:7f00:1::",
        ] {
            assert!(!is_public(address), "{address}");
        }
        assert!(is_public("93.184.216.34") && is_public("2606:2800::1"));
    }
}
