//! Passwords after a short flag or a subcommand, which means a password only to certain programs.

use std::ops::Range;

use super::{in_quotes, randomness::is_mixed, span_of, values::is_words};

const OPERATORS: [&str; 5] = ["&&", "||", "|", "&", ">"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Flag {
    /// `-pVALUE`. With a space between, the program asks for the password.
    Joined(&'static str),
    Either(&'static str),
    /// `-u NAME:VALUE`.
    Login,
    /// Some other program has been given a user, so a short flag may give its password.
    Unknown,
    /// One of these subcommands, then so many words, then the password.
    After(&'static [&'static str], u8),
}

fn flag_of(program: &str) -> Option<Flag> {
    Some(match program {
        "mysql" | "mysqladmin" | "mysqldump" | "mysqlcheck" | "mysqlimport" | "mysqlshow"
        | "mariadb" | "mariadb-admin" | "mariadb-dump" | "7z" | "7za" => Flag::Joined("-p"),
        // `login` is the subcommand of docker, helm, az and the like.
        "mongo" | "mongosh" | "mongodump" | "mongorestore" | "mongoimport" | "mongoexport"
        | "cqlsh" | "cypher-shell" | "sshpass" | "login" | "rabbitmqadmin" => Flag::Either("-p"),
        "sqlcmd" | "zip" | "unzip" | "mosquitto_pub" | "mosquitto_sub" => Flag::Either("-P"),
        "redis-cli" | "valkey-cli" | "keydb-cli" => Flag::Either("-a"),
        "ldapsearch" | "ldapadd" | "ldapmodify" | "ldapwhoami" => Flag::Either("-w"),
        "curl" => Flag::Login,
        // `alias set NAME URL USER`, or the older `config host add NAME URL USER`.
        "mc" => Flag::After(&["alias", "host"], 4),
        "rabbitmqctl" => Flag::After(&["add_user", "change_password", "authenticate_user"], 1),
        _ => return None,
    })
}

/// Short flags may run together, as in `-su`.
fn is_user_flag(word: &str) -> bool {
    let letters = word.strip_prefix('-').and_then(|flags| flags.strip_suffix('u'));
    word == "--user"
        || letters.is_some_and(|letters| letters.chars().all(|c| "fikLsSv".contains(c)))
}

/// A command, as far as it has been read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Command {
    flag: Option<Flag>,
    next: Next,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Next {
    #[default]
    Anything,
    /// A host may be called `mongo` too.
    Host,
    User,
    /// A password only if it looks like one.
    Mixed,
    /// The password comes after so many words.
    Words(u8),
    Password,
}

impl Command {
    /// Whether no earlier word bears on the next.
    pub(super) fn is_idle(&self) -> bool {
        self.flag.is_none() && self.next == Next::Anything
    }

    /// The passwords in the next argument, which may be a whole script.
    pub fn read(&mut self, argument: &str) -> Vec<Range<usize>> {
        let mut found = Vec::new();
        let is_one_value = self.next == Next::Password
            || matches!(self.flag, Some(Flag::Joined(flag)) if argument.starts_with(flag));
        if is_one_value {
            found.extend(self.word(argument, argument));
        } else {
            let is_script = argument.contains('\n');
            for line in argument.lines() {
                self.line(line, &mut found);
                if is_script && !line.ends_with('\\') {
                    *self = Self::default();
                }
            }
        }
        // A shell fills these in.
        found.retain(|one| one.starts_with("${") || !one.starts_with(['$', '`']));
        found.into_iter().filter(|one| !one.is_empty()).map(|one| span_of(one, argument)).collect()
    }

    fn line<'t>(&mut self, line: &'t str, found: &mut Vec<&'t str>) {
        for word in line.split_whitespace().filter(|word| *word != "\\") {
            let rest = line.get(span_of(word, line).start..).unwrap_or_default();
            found.extend(self.word(word.trim_end_matches([';', ')', '"', '\'', ',', ']']), rest));
            if word.ends_with([';', '|', '&']) {
                *self = Self::default();
            }
        }
    }

    /// `rest` begins with the word and goes on past it, as a value in quotes may.
    fn word<'t>(&mut self, word: &'t str, rest: &'t str) -> Option<&'t str> {
        let from = |start: usize| rest.get(start..).and_then(in_quotes).or(word.get(start..));
        let value = match (std::mem::take(&mut self.next), self.flag) {
            (Next::Host, _) => return None,
            // These take a value.
            (Next::Words(count), _) if matches!(word, "--api" | "--path") => {
                return self.expect(count.saturating_add(1));
            }
            (Next::Words(count), _) if word.starts_with('-') => return self.expect(count),
            (Next::Words(count), _) => return self.expect(count.saturating_sub(1)),
            (Next::Password, _) if word.starts_with('-') || OPERATORS.contains(&word) => {
                return None;
            }
            (Next::Password, _) => from(0)?,
            (_, Some(Flag::Login)) if is_user_flag(word) => return self.expect(0),
            (_, None) if matches!(word, "-u" | "-U" | "-D" | "--user" | "--username") => {
                self.flag = Some(Flag::Unknown);
                self.next = Next::User;
                return None;
            }
            (Next::User, _) => {
                return word.split_once(':').map(|(_, own)| own).filter(|own| !is_words(own));
            }
            (_, Some(Flag::Unknown)) if matches!(word, "-p" | "-P" | "-w" | "-a") => {
                return self.expect(0);
            }
            (_, None) if word.starts_with("--user=") => {
                return word.split_once(':').map(|(_, own)| own).filter(|own| !is_words(own));
            }
            (_, None) if matches!(word, "-p" | "-P" | "/p" | "-A") => {
                self.next = Next::Mixed;
                return None;
            }
            (Next::Mixed, _) => return from(0).filter(|own| is_mixed(own) && !is_words(own)),
            (_, Some(Flag::After(names, count))) if names.contains(&word) => {
                return self.expect(count);
            }
            (_, Some(Flag::Either(flag))) if word == flag => return self.expect(0),
            (_, Some(Flag::Joined(flag) | Flag::Either(flag))) if word.starts_with(flag) => {
                from(flag.len())?
            }
            _ => {
                self.follow(word);
                return None;
            }
        };
        match self.flag.take() {
            Some(Flag::Login) => Some(value.split_once(':')?.1),
            Some(Flag::Unknown) => Some(value).filter(|value| !is_words(value)),
            _ => Some(value),
        }
    }

    fn expect<'t>(&mut self, words_between: u8) -> Option<&'t str> {
        self.next = if words_between == 0 { Next::Password } else { Next::Words(words_between) };
        None
    }

    fn follow(&mut self, word: &str) {
        let name = word.rsplit(['/', '(', '"', '\'', '`']).next().unwrap_or_default();
        match name {
            "-h" | "-H" | "--host" | "--name" => self.next = Next::Host,
            // What sshpass runs takes a port after -p.
            "ssh" | "scp" | "sftp" | "rsync" => self.flag = None,
            _ if word.contains("://") => {}
            _ => self.flag = flag_of(name).or(self.flag),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found<'t>(arguments: &[&'t str]) -> Vec<&'t str> {
        let mut command = Command::default();
        let each =
            |text: &&'t str| command.read(text).into_iter().map(|range| text.get(range).unwrap());
        arguments.iter().flat_map(each).collect()
    }

    #[test]
    fn a_password_is_found_in_a_script_and_in_a_list_of_arguments() {
        let cases: [&[&str]; 14] = [
            &["mysqladmin ping -h mysql -uroot -ps3cret"],
            &["until /usr/bin/mysql -p's3cret' -e 'select 1'; do sleep 1; done"],
            &["sh", "-c", "set -e\nmysqldump shop \\\n  -ps3cret > dump\nmkdir -pv out\n"],
            &["CMD", "mariadb-admin", "ping", "-ps3cret"],
            &["redis-cli", "-p", "6379", "-a", "s3cret", "ping"],
            &["test $(redis-cli -a s3cret) = PONG"],
            &["mongosh -u app -p \"s3cret\" --eval 1"],
            &["/opt/mssql-tools/bin/sqlcmd -U sa -P s3cret; ls -P x"],
            &["sshpass -p s3cret ssh -p 22 host"],
            &["curl -fsu admin:s3cret https://a.test/login"],
            &["docker login -u ci -p s3cret && docker run -p 80:80 web"],
            &[
                "/usr/bin/mc alias set --insecure --api S3v4 local http://minio admin s3cret; mc mb local/a",
            ],
            &["mc", "config", "host", "add", "local", "$URL", "admin", "s3cret", "--api", "S3v4"],
            &["rabbitmqctl add_user app 's3cret' && rabbitmqctl set_user_tags app monitoring"],
        ];
        for arguments in cases {
            assert_eq!(found(arguments), ["s3cret"], "{arguments:?}");
        }
        assert_eq!(found(&["redis-cli -a 'two words' ping"]), ["two words"]);
        assert_eq!(found(&["mysql", "-ptwo words"]), ["two words"]);
    }

    #[test]
    fn the_same_flag_is_no_password_elsewhere() {
        let cases: [&[&str]; 11] = [
            &["mkdir -p /data && memcached -p 11211"],
            &["mysql -p shop"],
            &["mysql -P3306 -p$PASSWORD"],
            &["mysql -e x | grep -pattern"],
            &["mongosh --eval 1\nmkdir -p out"],
            &["wait-for", "-h", "mongo", "-p", "27017"],
            &["sshpass -e ssh -p 22 host"],
            &["curl -u admin https://a.test"],
            &["mongosh -p --quiet"],
            &["mc alias list && mc anonymous set public local/a"],
            &["rabbitmqctl add_user app && echo done"],
        ];
        for arguments in cases {
            assert_eq!(found(arguments), [""; 0], "{arguments:?}");
        }
    }
}
